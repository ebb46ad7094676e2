id: https://example.org/mops
name: mops-ontology-tools
version: "1.0.0"
title: Synthesis of metal-organic polyhedra
prefixes:
  linkml: https://w3id.org/linkml/
  ontoc: "urn:ontoc:"
  mops: https://example.org/mops/
  owl: http://www.w3.org/2002/07/owl#
  rdf: http://www.w3.org/1999/02/22-rdf-syntax-ns#
  rdfs: http://www.w3.org/2000/01/rdf-schema#
  xsd: http://www.w3.org/2001/XMLSchema#
default_prefix: mops
imports:
- linkml:types
classes:
  Entity:
    class_uri: owl:Thing
    abstract: true
    slots:
    - id
    - type
  Any:
    class_uri: linkml:Any
  Catalyst:
    class_uri: mops:Catalyst
    description: "A metal on a support, which speeds up reactions."
    is_a: Material
    slots:
    - catalyses
    - metalLoading
    - name
    - support
    slot_usage:
      metalLoading:
        minimum_cardinality: 1
        multivalued: false
        required: true
        annotations: {"ontoc": {"value": {"sources": {"maximum_cardinality": "325cde0d3e", "minimum_cardinality": "325cde0d3e"}}}}
      name:
        maximum_cardinality: 1
        minimum_cardinality: 1
        required: true
        annotations: {"ontoc": {"value": {"sources": {"maximum_cardinality": "e735912ab0", "minimum_cardinality": "e735912ab0"}}}}
  Ligand:
    class_uri: mops:Ligand
    description: An organic molecule that links metal centres.
    is_a: Material
    slots:
    - name
    - smiles
    slot_usage:
      name:
        maximum_cardinality: 1
        minimum_cardinality: 1
        required: true
        annotations: {"ontoc": {"value": {"sources": {"maximum_cardinality": "b1617cd969", "minimum_cardinality": "b1617cd969"}}}}
      smiles:
        minimum_cardinality: 1
        multivalued: false
        required: true
        annotations: {"ontoc": {"value": {"sources": {"maximum_cardinality": "37212c7396", "minimum_cardinality": "37212c7396"}}}}
    disjoint_with:
    - MOP
    - MetalCenter
    unique_keys:
      key_1:
        unique_key_slots:
        - smiles
    annotations: {"ontoc": {"value": {"sources": {"disjoint_with MOP": "091eed8a57", "disjoint_with MetalCenter": "091eed8a57", "unique_keys key_1": "52e346c26b"}}}}
  Loading:
    class_uri: mops:Loading
    is_a: Quantity
    slots:
    - unit
    - value
    slot_usage:
      unit:
        range: UnitEnum
        annotations: {"ontoc": {"value": {"sources": {"range": "6f4a215666"}}}}
      value:
        range: Percentage
        annotations: {"ontoc": {"value": {"sources": {"range": "ad354a24da"}}}}
  MOP:
    class_uri: mops:MOP
    description: A metal-organic polyhedron.
    is_a: Material
    slots:
    - formulaNotation
    - ligands
    - metalCenter
    - solventSystem
    - yieldPercent
    slot_usage:
      formulaNotation:
        minimum_cardinality: 1
        multivalued: false
        required: true
        annotations: {"ontoc": {"value": {"sources": {"maximum_cardinality": "aff0ff7b9c", "minimum_cardinality": "aff0ff7b9c"}}}}
      ligands:
        minimum_cardinality: 1
        required: true
        annotations: {"ontoc": {"value": {"sources": {"minimum_cardinality": "2c1271aa31"}}}}
      metalCenter:
        minimum_cardinality: 1
        multivalued: false
        required: true
        annotations: {"ontoc": {"value": {"sources": {"maximum_cardinality": "757e8bc098", "minimum_cardinality": "757e8bc098"}}}}
    disjoint_with:
    - MetalCenter
    annotations: {"ontoc": {"value": {"sources": {"disjoint_with MetalCenter": "091eed8a57"}}}}
  Material:
    class_uri: mops:Material
    description: "A chemical substance, or a part of one."
    is_a: Entity
    slots:
    - name
  MetalCenter:
    class_uri: mops:MetalCenter
    description: "The metal ion or cluster at a polyhedron's vertices."
    is_a: Material
    slots:
    - name
    slot_usage:
      name:
        maximum_cardinality: 1
        minimum_cardinality: 1
        required: true
        annotations: {"ontoc": {"value": {"sources": {"maximum_cardinality": "1fc36b3de0", "minimum_cardinality": "1fc36b3de0"}}}}
  Quantity:
    class_uri: mops:Quantity
    description: A number with its unit.
    is_a: Entity
    slots:
    - unit
    - value
    slot_usage:
      unit:
        minimum_cardinality: 1
        multivalued: false
        required: true
        annotations: {"ontoc": {"value": {"sources": {"maximum_cardinality": "d5164094ba", "minimum_cardinality": "d5164094ba"}}}}
      value:
        minimum_cardinality: 1
        multivalued: false
        required: true
        annotations: {"ontoc": {"value": {"sources": {"maximum_cardinality": "41d6538d92", "minimum_cardinality": "41d6538d92"}}}}
  Reaction:
    class_uri: mops:Reaction
    is_a: Entity
    slots:
    - name
    slot_usage:
      name:
        minimum_cardinality: 1
        multivalued: false
        required: true
        annotations: {"ontoc": {"value": {"sources": {"maximum_cardinality": "779724ab90", "minimum_cardinality": "779724ab90"}}}}
  Step:
    class_uri: mops:Step
    description: One operation of a synthesis.
    is_a: Entity
    slots:
    - action
    - duration
    - order
    - temperature
    slot_usage:
      action:
        minimum_cardinality: 1
        multivalued: false
        required: true
        annotations: {"ontoc": {"value": {"sources": {"maximum_cardinality": "07032c3ca6", "minimum_cardinality": "07032c3ca6"}}}}
      order:
        minimum_cardinality: 1
        multivalued: false
        required: true
        annotations: {"ontoc": {"value": {"sources": {"maximum_cardinality": "71160a79c0", "minimum_cardinality": "71160a79c0"}}}}
  Synthesis:
    class_uri: mops:Synthesis
    description: The procedure that makes a polyhedron.
    is_a: Entity
    slots:
    - hasStep
    - produces
    slot_usage:
      hasStep:
        minimum_cardinality: 1
        required: true
        annotations: {"ontoc": {"value": {"sources": {"minimum_cardinality": "6c13961c00"}}}}
      produces:
        minimum_cardinality: 1
        multivalued: false
        required: true
        annotations: {"ontoc": {"value": {"sources": {"maximum_cardinality": "9796d38292", "minimum_cardinality": "9796d38292"}}}}
  Temperature:
    class_uri: mops:Temperature
    is_a: Quantity
    slots:
    - unit
    slot_usage:
      unit:
        range: UnitEnum2
        annotations: {"ontoc": {"value": {"sources": {"range": "287901461c"}}}}
  TimeSpan:
    class_uri: mops:TimeSpan
    is_a: Quantity
    slots:
    - unit
    slot_usage:
      unit:
        range: UnitEnum3
        annotations: {"ontoc": {"value": {"sources": {"range": "57c466b562"}}}}
  Unit:
    class_uri: mops:Unit
    description: A unit of measure.
    is_a: Entity
slots:
  id:
    slot_uri: ontoc:id
    identifier: true
    range: uriorcurie
  type:
    slot_uri: ontoc:type
    range: Any
  action:
    slot_uri: mops:action
    domain: Step
    multivalued: true
    range: ActionEnum
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "bf7c2378c2", "range": "01a051ef62"}}}}
  catalyses:
    slot_uri: mops:catalyses
    domain: Catalyst
    multivalued: true
    range: Reaction
    annotations: {"ontoc": {"value": {"kind": "object", "sources": {"domain": "18ef2e6248", "range": "38bff8d809"}}}}
  duration:
    slot_uri: mops:duration
    inlined_as_list: true
    domain: Step
    multivalued: false
    range: TimeSpan
    annotations: {"ontoc": {"value": {"kind": "object", "sources": {"domain": "1c2cc628e4", "maximum_cardinality": "3e7bb95fea", "range": "ee7f46e1ca"}}}}
  formulaNotation:
    slot_uri: mops:formulaNotation
    domain: MOP
    multivalued: true
    range: string
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "43bf4f806a", "range": "d78db8920a"}}}}
  hasStep:
    slot_uri: mops:hasStep
    inlined_as_list: true
    domain: Synthesis
    multivalued: true
    range: Step
    annotations: {"ontoc": {"value": {"kind": "object", "sources": {"domain": "4ff01a6b59", "range": "8219ef04d0"}}}}
  ligands:
    slot_uri: mops:hasLigand
    domain: MOP
    multivalued: true
    range: Ligand
    annotations: {"ontoc": {"value": {"kind": "object", "sources": {"domain": "d76996eba4", "range": "01bdd56e26"}}}}
  metalCenter:
    slot_uri: mops:metalCenter
    domain: MOP
    multivalued: true
    range: MetalCenter
    annotations: {"ontoc": {"value": {"kind": "object", "sources": {"domain": "7446415e49", "range": "0823e485a7"}}}}
  metalLoading:
    slot_uri: mops:metalLoading
    description: How much of the catalyst is metal.
    inlined_as_list: true
    domain: Catalyst
    multivalued: true
    range: Loading
    annotations: {"ontoc": {"value": {"kind": "object", "sources": {"domain": "13d4f0edfa", "range": "5cdbc27e32"}}}}
  name:
    slot_uri: mops:name
    domain_of:
    - Material
    - Reaction
    multivalued: false
    range: string
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain_of": "9ecbfeebcc", "maximum_cardinality": "a4db21c5d8", "range": "63c6529a74"}}}}
  order:
    slot_uri: mops:order
    description: "The step's number, counting from 1."
    domain: Step
    multivalued: true
    range: PositiveIntegerType
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "f557210f6a", "range": "5c178f0323"}}}}
  produces:
    slot_uri: mops:produces
    domain: Synthesis
    multivalued: true
    range: MOP
    annotations: {"ontoc": {"value": {"kind": "object", "sources": {"domain": "5a895bc91d", "range": "1e8c56c9d5"}}}}
  smiles:
    slot_uri: mops:smiles
    domain: Ligand
    multivalued: true
    range: Smiles
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "f2b7a8df6e", "range": "f1ae8bb6e0"}}}}
  solventSystem:
    slot_uri: mops:solventSystem
    description: "The solvents that it is made in, such as DMF/ethanol."
    domain: MOP
    multivalued: false
    range: string
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "fe71395225", "maximum_cardinality": "f6c6a839cd", "range": "7d605f3d26"}}}}
  support:
    slot_uri: mops:support
    description: "What carries the metal, such as activated carbon."
    domain: Catalyst
    multivalued: false
    range: string
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "9716ecb637", "maximum_cardinality": "f5b261d6ef", "range": "416ec1eb08"}}}}
  temperature:
    slot_uri: mops:temperature
    inlined_as_list: true
    domain: Step
    multivalued: false
    range: Temperature
    annotations: {"ontoc": {"value": {"kind": "object", "sources": {"domain": "1d4e7de646", "maximum_cardinality": "f108045a59", "range": "de48d098a3"}}}}
  unit:
    slot_uri: mops:unit
    domain: Quantity
    multivalued: true
    range: string
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "115e570b9f", "range": "bb54a556f5"}}}}
  value:
    slot_uri: mops:value
    domain: Quantity
    multivalued: true
    range: decimal
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "56619ce4ae", "range": "86dd3ba007"}}}}
  yieldPercent:
    slot_uri: mops:yieldPercent
    domain: MOP
    multivalued: false
    range: Percentage
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "650bbd46a0", "maximum_cardinality": "0fc2eaeb97", "range": "836c13a168"}}}}
types:
  Percentage:
    description: A share of a hundred.
    typeof: decimal
    maximum_value: 100
    minimum_value: 0
    annotations: {"ontoc": {"value": {"named": "mops:Percentage"}}}
  PositiveIntegerType:
    typeof: integer
    uri: xsd:integer
    minimum_value: 1
    annotations: {"ontoc": {"value": {"datatype": "xsd:positiveInteger"}}}
  Smiles:
    description: "A molecule's structure in SMILES notation."
    typeof: string
    pattern: "^(?:[#-%\\(-\\*\\+\\-\\./-:=@-\\\\\\]a-z]+)$"
    annotations: {"ontoc": {"value": {"named": "mops:Smiles"}}}
enums:
  ActionEnum:
    permissible_values:
      add: {}
      dissolve: {}
      stir: {}
      heat: {}
      cool: {}
      filter: {}
      wash: {}
      dry: {}
  UnitEnum:
    permissible_values:
      "wt%": {}
      "mol%": {}
  UnitEnum2:
    permissible_values:
      "°C": {}
      K: {}
  UnitEnum3:
    permissible_values:
      s: {}
      min: {}
      h: {}
      d: {}
annotations:
  ontoc:
    value:
      format: 1
      namespaces:
      - https://example.org/mops/
      constraints:
      - {"on": {"min": 1, "path": "^mops:hasStep"}, "check": {"max": 1, "path": "^mops:hasStep"}, "axiom": "6b57b7f305"}
      rules:
        Synthesis:
          steps_numbered:
            text: Steps are numbered from 1 with no gap.
            require: "sorted(s.order for s in self.has_step) == list(range(1, len(self.has_step) + 1))"
            hint: "number the steps from 1 to {len(self.has_step)}, each number once"
        Temperature:
          above_absolute_zero:
            text: No temperature lies below absolute zero.
            require: "self.value >= (0 if self.unit == \"K\" else -273.15)"
        TimeSpan:
          not_negative:
            text: A time span is not negative.
            require: "self.value >= 0"
      individuals:
      - {"name": "day", "uri": "mops:day", "title": "day", "aliases": ["天"], "facts": {"http://qudt.org/schema/qudt/symbol": [{"text": "d"}], "rdf:type": ["mops:Unit"]}}
      - {"name": "degree_celsius", "uri": "mops:degreeCelsius", "title": "degree Celsius", "aliases": ["摄氏度"], "facts": {"http://qudt.org/schema/qudt/symbol": [{"text": "°C"}], "rdf:type": ["mops:Unit"]}}
      - {"name": "hour", "uri": "mops:hour", "title": "hour", "aliases": ["小时"], "facts": {"http://qudt.org/schema/qudt/symbol": [{"text": "h"}], "rdf:type": ["mops:Unit"]}}
      - {"name": "kelvin", "uri": "mops:kelvin", "title": "kelvin", "aliases": ["开尔文"], "facts": {"http://qudt.org/schema/qudt/symbol": [{"text": "K"}], "rdf:type": ["mops:Unit"]}}
      - {"name": "minute", "uri": "mops:minute", "title": "minute", "aliases": ["分钟"], "facts": {"http://qudt.org/schema/qudt/symbol": [{"text": "min"}], "rdf:type": ["mops:Unit"]}}
      - {"name": "mole_percent", "uri": "mops:molePercent", "title": "mole percent", "aliases": ["摩尔百分比"], "facts": {"http://qudt.org/schema/qudt/symbol": [{"text": "mol%"}], "rdf:type": ["mops:Unit"]}}
      - {"name": "second", "uri": "mops:second", "title": "second", "aliases": ["秒"], "facts": {"http://qudt.org/schema/qudt/symbol": [{"text": "s"}], "rdf:type": ["mops:Unit"]}}
      - {"name": "weight_percent", "uri": "mops:weightPercent", "title": "weight percent", "aliases": ["质量百分比"], "facts": {"http://qudt.org/schema/qudt/symbol": [{"text": "wt%"}], "rdf:type": ["mops:Unit"]}}
      axioms:
      - {"id": "091eed8a57", "text": "DisjointClasses mops:Ligand, mops:MOP, mops:MetalCenter", "about": ["mops:Ligand", "mops:MOP", "mops:MetalCenter"]}
      - {"id": "0cee88963c", "text": "mops:Catalyst SubClassOf mops:Material", "about": ["mops:Catalyst"]}
      - {"id": "325cde0d3e", "text": "mops:Catalyst SubClassOf mops:metalLoading exactly 1", "about": ["mops:Catalyst"]}
      - {"id": "e735912ab0", "text": "mops:Catalyst SubClassOf mops:name exactly 1", "about": ["mops:Catalyst"]}
      - {"id": "52e346c26b", "text": "mops:Ligand HasKey mops:smiles", "about": ["mops:Ligand"]}
      - {"id": "266c2ce92b", "text": "mops:Ligand SubClassOf mops:Material", "about": ["mops:Ligand"]}
      - {"id": "b1617cd969", "text": "mops:Ligand SubClassOf mops:name exactly 1", "about": ["mops:Ligand"]}
      - {"id": "37212c7396", "text": "mops:Ligand SubClassOf mops:smiles exactly 1", "about": ["mops:Ligand"]}
      - {"id": "15de7c550e", "text": "mops:Loading SubClassOf mops:Quantity", "about": ["mops:Loading"]}
      - {"id": "6f4a215666", "text": "mops:Loading SubClassOf mops:unit only {\"wt%\", \"mol%\"}", "about": ["mops:Loading"]}
      - {"id": "ad354a24da", "text": "mops:Loading SubClassOf mops:value only mops:Percentage", "about": ["mops:Loading"]}
      - {"id": "7a59eb9bea", "text": "mops:MOP SubClassOf mops:Material", "about": ["mops:MOP"]}
      - {"id": "aff0ff7b9c", "text": "mops:MOP SubClassOf mops:formulaNotation exactly 1", "about": ["mops:MOP"]}
      - {"id": "2c1271aa31", "text": "mops:MOP SubClassOf mops:hasLigand some mops:Ligand", "about": ["mops:MOP"]}
      - {"id": "757e8bc098", "text": "mops:MOP SubClassOf mops:metalCenter exactly 1", "about": ["mops:MOP"]}
      - {"id": "7a3a202e6c", "text": "mops:MetalCenter SubClassOf mops:Material", "about": ["mops:MetalCenter"]}
      - {"id": "1fc36b3de0", "text": "mops:MetalCenter SubClassOf mops:name exactly 1", "about": ["mops:MetalCenter"]}
      - {"id": "894a085abe", "text": "mops:Percentage EquivalentTo xsd:decimal[>= 0, <= 100]", "about": ["mops:Percentage"], "note": "It defines a datatype, and is enforced wherever that is used."}
      - {"id": "d5164094ba", "text": "mops:Quantity SubClassOf mops:unit exactly 1", "about": ["mops:Quantity"]}
      - {"id": "41d6538d92", "text": "mops:Quantity SubClassOf mops:value exactly 1", "about": ["mops:Quantity"]}
      - {"id": "779724ab90", "text": "mops:Reaction SubClassOf mops:name exactly 1", "about": ["mops:Reaction"]}
      - {"id": "058651db6c", "text": "mops:Smiles EquivalentTo xsd:string[pattern \"^(?:[#-%\\\\(-\\\\*\\\\+\\\\-\\\\./-:=@-\\\\\\\\\\\\]a-z]+)$\"]", "about": ["mops:Smiles"], "note": "It defines a datatype, and is enforced wherever that is used."}
      - {"id": "07032c3ca6", "text": "mops:Step SubClassOf mops:action exactly 1", "about": ["mops:Step"]}
      - {"id": "71160a79c0", "text": "mops:Step SubClassOf mops:order exactly 1", "about": ["mops:Step"]}
      - {"id": "6c13961c00", "text": "mops:Synthesis SubClassOf mops:hasStep some mops:Step", "about": ["mops:Synthesis"]}
      - {"id": "9796d38292", "text": "mops:Synthesis SubClassOf mops:produces exactly 1", "about": ["mops:Synthesis"]}
      - {"id": "ca5b6ec3f4", "text": "mops:Temperature SubClassOf mops:Quantity", "about": ["mops:Temperature"]}
      - {"id": "287901461c", "text": "mops:Temperature SubClassOf mops:unit only {\"°C\", \"K\"}", "about": ["mops:Temperature"]}
      - {"id": "6e842131f7", "text": "mops:TimeSpan SubClassOf mops:Quantity", "about": ["mops:TimeSpan"]}
      - {"id": "57c466b562", "text": "mops:TimeSpan SubClassOf mops:unit only {\"s\", \"min\", \"h\", \"d\"}", "about": ["mops:TimeSpan"]}
      - {"id": "bf7c2378c2", "text": "mops:action Domain mops:Step", "about": ["mops:action"]}
      - {"id": "01a051ef62", "text": "mops:action Range {\"add\", \"dissolve\", \"stir\", \"heat\", \"cool\", \"filter\", \"wash\", \"dry\"}", "about": ["mops:action"]}
      - {"id": "18ef2e6248", "text": "mops:catalyses Domain mops:Catalyst", "about": ["mops:catalyses"]}
      - {"id": "38bff8d809", "text": "mops:catalyses Range mops:Reaction", "about": ["mops:catalyses"]}
      - {"id": "1c2cc628e4", "text": "mops:duration Domain mops:Step", "about": ["mops:duration"]}
      - {"id": "ee7f46e1ca", "text": "mops:duration Range mops:TimeSpan", "about": ["mops:duration"]}
      - {"id": "3e7bb95fea", "text": "mops:duration is Functional", "about": ["mops:duration"]}
      - {"id": "43bf4f806a", "text": "mops:formulaNotation Domain mops:MOP", "about": ["mops:formulaNotation"]}
      - {"id": "d78db8920a", "text": "mops:formulaNotation Range xsd:string", "about": ["mops:formulaNotation"]}
      - {"id": "d76996eba4", "text": "mops:hasLigand Domain mops:MOP", "about": ["mops:hasLigand"]}
      - {"id": "01bdd56e26", "text": "mops:hasLigand Range mops:Ligand", "about": ["mops:hasLigand"]}
      - {"id": "4ff01a6b59", "text": "mops:hasStep Domain mops:Synthesis", "about": ["mops:hasStep"]}
      - {"id": "8219ef04d0", "text": "mops:hasStep Range mops:Step", "about": ["mops:hasStep"]}
      - {"id": "6b57b7f305", "text": "mops:hasStep is InverseFunctional", "about": ["mops:hasStep"]}
      - {"id": "7446415e49", "text": "mops:metalCenter Domain mops:MOP", "about": ["mops:metalCenter"]}
      - {"id": "0823e485a7", "text": "mops:metalCenter Range mops:MetalCenter", "about": ["mops:metalCenter"]}
      - {"id": "13d4f0edfa", "text": "mops:metalLoading Domain mops:Catalyst", "about": ["mops:metalLoading"]}
      - {"id": "5cdbc27e32", "text": "mops:metalLoading Range mops:Loading", "about": ["mops:metalLoading"]}
      - {"id": "9ecbfeebcc", "text": "mops:name Domain mops:Material or mops:Reaction", "about": ["mops:name"]}
      - {"id": "63c6529a74", "text": "mops:name Range xsd:string", "about": ["mops:name"]}
      - {"id": "a4db21c5d8", "text": "mops:name is Functional", "about": ["mops:name"]}
      - {"id": "f557210f6a", "text": "mops:order Domain mops:Step", "about": ["mops:order"]}
      - {"id": "5c178f0323", "text": "mops:order Range xsd:positiveInteger", "about": ["mops:order"]}
      - {"id": "5a895bc91d", "text": "mops:produces Domain mops:Synthesis", "about": ["mops:produces"]}
      - {"id": "1e8c56c9d5", "text": "mops:produces Range mops:MOP", "about": ["mops:produces"]}
      - {"id": "f2b7a8df6e", "text": "mops:smiles Domain mops:Ligand", "about": ["mops:smiles"]}
      - {"id": "f1ae8bb6e0", "text": "mops:smiles Range mops:Smiles", "about": ["mops:smiles"]}
      - {"id": "fe71395225", "text": "mops:solventSystem Domain mops:MOP", "about": ["mops:solventSystem"]}
      - {"id": "7d605f3d26", "text": "mops:solventSystem Range xsd:string", "about": ["mops:solventSystem"]}
      - {"id": "f6c6a839cd", "text": "mops:solventSystem is Functional", "about": ["mops:solventSystem"]}
      - {"id": "9716ecb637", "text": "mops:support Domain mops:Catalyst", "about": ["mops:support"]}
      - {"id": "416ec1eb08", "text": "mops:support Range xsd:string", "about": ["mops:support"]}
      - {"id": "f5b261d6ef", "text": "mops:support is Functional", "about": ["mops:support"]}
      - {"id": "1d4e7de646", "text": "mops:temperature Domain mops:Step", "about": ["mops:temperature"]}
      - {"id": "de48d098a3", "text": "mops:temperature Range mops:Temperature", "about": ["mops:temperature"]}
      - {"id": "f108045a59", "text": "mops:temperature is Functional", "about": ["mops:temperature"]}
      - {"id": "115e570b9f", "text": "mops:unit Domain mops:Quantity", "about": ["mops:unit"]}
      - {"id": "bb54a556f5", "text": "mops:unit Range xsd:string", "about": ["mops:unit"]}
      - {"id": "56619ce4ae", "text": "mops:value Domain mops:Quantity", "about": ["mops:value"]}
      - {"id": "86dd3ba007", "text": "mops:value Range xsd:decimal", "about": ["mops:value"]}
      - {"id": "650bbd46a0", "text": "mops:yieldPercent Domain mops:MOP", "about": ["mops:yieldPercent"]}
      - {"id": "836c13a168", "text": "mops:yieldPercent Range mops:Percentage", "about": ["mops:yieldPercent"]}
      - {"id": "0fc2eaeb97", "text": "mops:yieldPercent is Functional", "about": ["mops:yieldPercent"]}
