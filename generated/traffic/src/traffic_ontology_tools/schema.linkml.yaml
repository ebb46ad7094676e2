id: https://example.org/traffic
name: traffic-ontology-tools
version: "1.0.0"
title: Motorway accidents
prefixes:
  linkml: https://w3id.org/linkml/
  ontoc: "urn:ontoc:"
  owl: http://www.w3.org/2002/07/owl#
  rdf: http://www.w3.org/1999/02/22-rdf-syntax-ns#
  rdfs: http://www.w3.org/2000/01/rdf-schema#
  traffic: https://example.org/traffic/
  xsd: http://www.w3.org/2001/XMLSchema#
default_prefix: traffic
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
  Accident:
    class_uri: traffic:Accident
    title: accident
    aliases:
    - "交通事故"
    description: A crash on a motorway. Whatever is not yet known of it is left out.
    is_a: Named
    slots:
    - blockedLanes
    - code
    - direction
    - hazardousLeak
    - heavyTruck
    - injured
    - km
    - occurredOn
    - spreadToOtherSide
    slot_usage:
      code:
        minimum_cardinality: 1
        multivalued: false
        required: true
        annotations: {"ontoc": {"value": {"sources": {"maximum_cardinality": "e799b6945f", "minimum_cardinality": "e799b6945f"}}}}
      occurredOn:
        minimum_cardinality: 1
        multivalued: false
        required: true
        annotations: {"ontoc": {"value": {"sources": {"maximum_cardinality": "7900b2aee0", "minimum_cardinality": "7900b2aee0"}}}}
    disjoint_with:
    - Agency
    - Camera
    - Hospital
    - Junction
    - RescueStation
    - Route
    - Segment
    unique_keys:
      key_1:
        unique_key_slots:
        - code
    annotations: {"ontoc": {"value": {"sources": {"disjoint_with Agency": "e684b166e9", "disjoint_with Camera": "e684b166e9", "disjoint_with Hospital": "e684b166e9", "disjoint_with Junction": "e684b166e9", "disjoint_with RescueStation": "e684b166e9", "disjoint_with Route": "e684b166e9", "disjoint_with Segment": "e684b166e9", "unique_keys key_1": "6bd336f5c2"}}}}
  Agency:
    class_uri: traffic:Agency
    title: agency
    aliases:
    - "责任单位"
    description: A body that is responsible for a segment.
    is_a: Named
    disjoint_with:
    - Camera
    - Hospital
    - Junction
    - RescueStation
    - Route
    - Segment
    annotations: {"ontoc": {"value": {"sources": {"disjoint_with Camera": "e684b166e9", "disjoint_with Hospital": "e684b166e9", "disjoint_with Junction": "e684b166e9", "disjoint_with RescueStation": "e684b166e9", "disjoint_with Route": "e684b166e9", "disjoint_with Segment": "e684b166e9"}}}}
  Camera:
    class_uri: traffic:Camera
    title: camera
    aliases:
    - "摄像机"
    description: A roadside camera.
    is_a: Named
    slots:
    - km
    - online
    disjoint_with:
    - Hospital
    - Junction
    - RescueStation
    - Route
    - Segment
    annotations: {"ontoc": {"value": {"sources": {"disjoint_with Hospital": "e684b166e9", "disjoint_with Junction": "e684b166e9", "disjoint_with RescueStation": "e684b166e9", "disjoint_with Route": "e684b166e9", "disjoint_with Segment": "e684b166e9"}}}}
  Hospital:
    class_uri: traffic:Hospital
    title: hospital
    aliases:
    - "医院"
    description: A hospital that serves a segment.
    is_a: Named
    slots:
    - etaMinutes
    - traumaCare
    disjoint_with:
    - Junction
    - RescueStation
    - Route
    - Segment
    annotations: {"ontoc": {"value": {"sources": {"disjoint_with Junction": "e684b166e9", "disjoint_with RescueStation": "e684b166e9", "disjoint_with Route": "e684b166e9", "disjoint_with Segment": "e684b166e9"}}}}
  Junction:
    class_uri: traffic:Junction
    title: junction
    aliases:
    - "出入口"
    description: A toll station or an interchange.
    is_a: Named
    slots:
    - entrance
    - exit
    - km
    disjoint_with:
    - RescueStation
    - Route
    - Segment
    annotations: {"ontoc": {"value": {"sources": {"disjoint_with RescueStation": "e684b166e9", "disjoint_with Route": "e684b166e9", "disjoint_with Segment": "e684b166e9"}}}}
  Named:
    class_uri: traffic:Named
    aliases:
    - "具名事物"
    description: Anything that people call by a name.
    is_a: Entity
    slots:
    - alias
    - chineseName
    - name
    slot_usage:
      name:
        minimum_cardinality: 1
        multivalued: false
        required: true
        annotations: {"ontoc": {"value": {"sources": {"maximum_cardinality": "1d7311248b", "minimum_cardinality": "1d7311248b"}}}}
  RescueStation:
    class_uri: traffic:RescueStation
    title: rescue station
    aliases:
    - "救援站"
    description: A base of tow trucks.
    is_a: Named
    slots:
    - available
    - etaMinutes
    - heavyTowing
    disjoint_with:
    - Route
    - Segment
    annotations: {"ontoc": {"value": {"sources": {"disjoint_with Route": "e684b166e9", "disjoint_with Segment": "e684b166e9"}}}}
  Route:
    class_uri: traffic:Route
    title: diversion route
    aliases:
    - "分流路线"
    description: "A road that can take a segment's traffic."
    is_a: Named
    slots:
    - capacityPerHour
    - status
    disjoint_with:
    - Segment
    annotations: {"ontoc": {"value": {"sources": {"disjoint_with Segment": "e684b166e9"}}}}
  Segment:
    class_uri: traffic:Segment
    title: motorway segment
    aliases:
    - "高速路段"
    description: "A stretch of motorway, in both directions."
    is_a: Named
    slots:
    - diversion
    - endKm
    - hasCamera
    - hasJunction
    - lanes
    - managedBy
    - medicalCoverage
    - rescueCoverage
    - startKm
slots:
  id:
    slot_uri: ontoc:id
    identifier: true
    range: uriorcurie
  type:
    slot_uri: ontoc:type
    range: Any
  alias:
    slot_uri: traffic:alias
    aliases:
    - "别名"
    domain: Named
    multivalued: true
    range: string
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "02f7b50ce3", "range": "fa49f53df0"}}}}
  available:
    slot_uri: traffic:available
    aliases:
    - "当前可用"
    description: Whether it has a crew free now.
    domain: RescueStation
    multivalued: false
    range: boolean
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "708ee695e9", "maximum_cardinality": "a7a6557aa8", "range": "57858b8f7f"}}}}
  blockedLanes:
    slot_uri: traffic:blockedLanes
    aliases:
    - "受阻车道数"
    domain: Accident
    multivalued: false
    range: NonNegativeIntegerType
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "6cf36117d9", "maximum_cardinality": "767756d436", "range": "43c2eab8cc"}}}}
  capacityPerHour:
    slot_uri: traffic:capacityPerHour
    aliases:
    - "每小时通行能力"
    description: How many vehicles an hour it takes.
    domain: Route
    multivalued: false
    range: NonNegativeIntegerType
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "84b075fa3c", "maximum_cardinality": "563adbb5be", "range": "40d1716191"}}}}
  chineseName:
    slot_uri: traffic:chineseName
    aliases:
    - "中文名称"
    domain: Named
    multivalued: false
    range: string
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "8c31f4ffd3", "maximum_cardinality": "f4ab3ded43", "range": "a439aa9a98"}}}}
  code:
    slot_uri: traffic:code
    aliases:
    - "事故编号"
    description: "The incident number, such as INC-QY-20260811-001."
    domain: Accident
    multivalued: false
    range: string
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "5f117f24c0", "maximum_cardinality": "b9040d591a", "range": "f6e2ca2977"}}}}
  direction:
    slot_uri: traffic:direction
    aliases:
    - "方向"
    domain: Accident
    multivalued: false
    range: Direction
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "14e76425f9", "maximum_cardinality": "137d1615bd", "range": "17dd75c631"}}}}
  diversion:
    slot_uri: traffic:diversion
    aliases:
    - "可分流至"
    domain: Segment
    multivalued: true
    range: Route
    annotations: {"ontoc": {"value": {"kind": "object", "sources": {"domain": "159150b2aa", "range": "bc92d75d68"}}}}
  endKm:
    slot_uri: traffic:endKm
    aliases:
    - "终点桩号"
    domain: Segment
    multivalued: false
    range: decimal
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "6b8e6fe01a", "maximum_cardinality": "4ac384d870", "range": "679667c73b"}}}}
  entrance:
    slot_uri: traffic:entrance
    aliases:
    - "可驶入"
    description: Whether traffic can join here.
    domain: Junction
    multivalued: false
    range: boolean
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "f0c98d8c5a", "maximum_cardinality": "7e704a81c4", "range": "0fd5ddf5e3"}}}}
  etaMinutes:
    slot_uri: traffic:etaMinutes
    aliases:
    - "预计到达分钟数"
    description: How long it takes to reach the segment.
    domain_of:
    - Hospital
    - RescueStation
    multivalued: false
    range: NonNegativeIntegerType
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain_of": "57afc88ad2", "maximum_cardinality": "89084d71ae", "range": "2320d41b75"}}}}
  exit:
    slot_uri: traffic:exit
    aliases:
    - "可驶出"
    description: Whether traffic can leave here.
    domain: Junction
    multivalued: false
    range: boolean
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "d63b233460", "maximum_cardinality": "db659c9a6e", "range": "af6005feb9"}}}}
  hasCamera:
    slot_uri: traffic:hasCamera
    aliases:
    - "沿线摄像机"
    domain: Segment
    multivalued: true
    range: Camera
    annotations: {"ontoc": {"value": {"kind": "object", "sources": {"domain": "6444fd15ba", "range": "d1da7e73ee"}}}}
  hasJunction:
    slot_uri: traffic:hasJunction
    aliases:
    - "沿线出入口"
    domain: Segment
    multivalued: true
    range: Junction
    annotations: {"ontoc": {"value": {"kind": "object", "sources": {"domain": "726285c1fd", "range": "b7d89245b9"}}}}
  hazardousLeak:
    slot_uri: traffic:hazardousLeak
    aliases:
    - "危险品泄漏"
    domain: Accident
    multivalued: false
    range: boolean
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "75b76cd776", "maximum_cardinality": "6bc386d46b", "range": "edc122c964"}}}}
  heavyTowing:
    slot_uri: traffic:heavyTowing
    aliases:
    - "可拖重型车"
    description: Whether it can tow a heavy truck.
    domain: RescueStation
    multivalued: false
    range: boolean
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "7068345d2f", "maximum_cardinality": "a72163e074", "range": "893a185a16"}}}}
  heavyTruck:
    slot_uri: traffic:heavyTruck
    aliases:
    - "涉及重型货车"
    description: Whether a heavy truck has to be moved.
    domain: Accident
    multivalued: false
    range: boolean
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "26aaf46d99", "maximum_cardinality": "8c82d0eff2", "range": "9a9857a7f2"}}}}
  injured:
    slot_uri: traffic:injured
    aliases:
    - "受伤人数"
    description: "How many people are, or may be, hurt."
    domain: Accident
    multivalued: false
    range: NonNegativeIntegerType
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "393896948f", "maximum_cardinality": "586add6325", "range": "c360dd6e2f"}}}}
  km:
    slot_uri: traffic:km
    aliases:
    - "桩号"
    description: The kilometre post.
    domain_of:
    - Accident
    - Camera
    - Junction
    multivalued: false
    range: decimal
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain_of": "085bec5f37", "maximum_cardinality": "a4e60a9f01", "range": "844fecb199"}}}}
  lanes:
    slot_uri: traffic:lanes
    aliases:
    - "单向车道数"
    description: How many lanes it has each way.
    domain: Segment
    multivalued: false
    range: PositiveIntegerType
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "e487ff1181", "maximum_cardinality": "8fe8b6d776", "range": "01dba3cb45"}}}}
  managedBy:
    slot_uri: traffic:managedBy
    aliases:
    - "管辖单位"
    domain: Segment
    multivalued: true
    range: Agency
    annotations: {"ontoc": {"value": {"kind": "object", "sources": {"domain": "37b53f3a61", "range": "4f857a25e5"}}}}
  medicalCoverage:
    slot_uri: traffic:medicalCoverage
    aliases:
    - "医疗覆盖"
    domain: Segment
    multivalued: true
    range: Hospital
    annotations: {"ontoc": {"value": {"kind": "object", "sources": {"domain": "6dd91b15dc", "range": "de41e78b2b"}}}}
  name:
    slot_uri: traffic:name
    aliases:
    - "英文名称"
    description: The English name.
    domain: Named
    multivalued: false
    range: string
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "0b8d0edbcf", "maximum_cardinality": "889fac3193", "range": "7629fb8c2d"}}}}
  occurredOn:
    slot_uri: traffic:occurredOn
    aliases:
    - "发生路段"
    domain: Accident
    multivalued: false
    range: Segment
    annotations: {"ontoc": {"value": {"kind": "object", "sources": {"domain": "72e6e5d9e7", "maximum_cardinality": "a5c67ecdbf", "range": "a5d684baf9"}}}}
  online:
    slot_uri: traffic:online
    aliases:
    - "在线"
    domain: Camera
    multivalued: false
    range: boolean
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "89952ed089", "maximum_cardinality": "815d84b52f", "range": "a56614e73c"}}}}
  rescueCoverage:
    slot_uri: traffic:rescueCoverage
    aliases:
    - "救援覆盖"
    domain: Segment
    multivalued: true
    range: RescueStation
    annotations: {"ontoc": {"value": {"kind": "object", "sources": {"domain": "88ef0d3925", "range": "bc5c211be3"}}}}
  spreadToOtherSide:
    slot_uri: traffic:spreadToOtherSide
    aliases:
    - "波及对向"
    description: Whether the other direction is affected.
    domain: Accident
    multivalued: false
    range: boolean
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "5f6ec49286", "maximum_cardinality": "6bbcc6cf48", "range": "102c74e3aa"}}}}
  startKm:
    slot_uri: traffic:startKm
    aliases:
    - "起点桩号"
    domain: Segment
    multivalued: false
    range: decimal
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "c2655cae9e", "maximum_cardinality": "b782952854", "range": "4075b280df"}}}}
  status:
    slot_uri: traffic:status
    aliases:
    - "通行状态"
    domain: Route
    multivalued: false
    range: StatusEnum
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "0cb6cd37ca", "maximum_cardinality": "634a6760de", "range": "97b4c7a40b"}}}}
  traumaCare:
    slot_uri: traffic:traumaCare
    aliases:
    - "创伤救治能力"
    domain: Hospital
    multivalued: false
    range: boolean
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "939e67f1e7", "maximum_cardinality": "b5221d30e2", "range": "adcdfabc51"}}}}
types:
  NonNegativeIntegerType:
    typeof: integer
    uri: xsd:integer
    minimum_value: 0
    annotations: {"ontoc": {"value": {"datatype": "xsd:nonNegativeInteger"}}}
  PositiveIntegerType:
    typeof: integer
    uri: xsd:integer
    minimum_value: 1
    annotations: {"ontoc": {"value": {"datatype": "xsd:positiveInteger"}}}
enums:
  Direction:
    description: Kilometre posts count up in the northbound direction.
    permissible_values:
      northbound: {}
      southbound: {}
    annotations: {"ontoc": {"value": {"named": "traffic:Direction"}}}
  StatusEnum:
    permissible_values:
      available: {}
      under construction: {}
      closed: {}
annotations:
  ontoc:
    value:
      format: 1
      namespaces:
      - https://example.org/traffic/
      rules:
        Segment:
          runs_forward:
            text: A segment ends after it starts.
            require: "self.start_km < self.end_km"
        Accident:
          lies_on_segment:
            text: An accident lies within its segment.
            require: "self.occurred_on.start_km <= self.km <= self.occurred_on.end_km"
            hint: "give a km from {self.occurred_on.start_km} to {self.occurred_on.end_km}, or another segment"
          lanes_exist:
            text: An accident blocks no more lanes than its segment has.
            require: "self.blocked_lanes <= self.occurred_on.lanes"
          verify_with_cameras:
            text: Verify the report with the online cameras within 3 km.
            source: "Incident manual, 2.1"
            select: self.occurred_on.has_camera
            where:
            - {"test": "it.online", "reason": "It is offline."}
            - {"test": "abs(it.km - self.km) <= 3", "reason": "It is {abs(it.km - self.km)} km away."}
          control_entrance:
            text: Hold traffic at the nearest entrance upstream.
            source: "Incident manual, 3.1"
            select: self.occurred_on.has_junction
            where:
            - {"test": "it.entrance", "reason": "It has no entrance."}
            - {"test": "it.km < self.km if self.direction == \"northbound\" else it.km > self.km", "reason": "It is not upstream."}
            order_by:
            - "abs(it.km - self.km)"
            keep: 1
          guide_to_exit:
            text: Clear traffic through the nearest exit downstream.
            source: "Incident manual, 3.2"
            select: self.occurred_on.has_junction
            where:
            - {"test": "it.exit", "reason": "It has no exit."}
            - {"test": "it.km > self.km if self.direction == \"northbound\" else it.km < self.km", "reason": "It is not downstream."}
            order_by:
            - "abs(it.km - self.km)"
            keep: 1
          close_one_direction:
            text: Close the affected direction when three quarters of its lanes are blocked.
            source: "Incident manual, 4.2"
            when: "self.blocked_lanes / self.occurred_on.lanes >= 0.75"
            advise: "Close the {self.direction} side for now."
          close_both_directions:
            text: "Close both directions only on a hazardous leak, or if the accident spreads to the other side."
            source: "Incident manual, 4.3"
            when: self.hazardous_leak or self.spread_to_other_side
            advise: Close both directions.
          choose_rescue:
            text: "A heavy truck needs an available station that can tow it; the quickest wins."
            source: "Incident manual, 5.1"
            when: self.heavy_truck
            select: self.occurred_on.rescue_coverage
            where:
            - it.heavy_towing
            - it.available
            order_by:
            - it.eta_minutes
            keep: 1
          choose_hospital:
            text: "Injuries need trauma care; the quickest wins."
            source: "Incident manual, 5.2"
            when: "self.injured > 0"
            select: self.occurred_on.medical_coverage
            where:
            - it.trauma_care
            order_by:
            - it.eta_minutes
            keep: 1
          choose_diversions:
            text: Divert only onto available routes.
            source: "Incident manual, 6.1"
            select: self.occurred_on.diversion
            where:
            - "it.status == \"available\""
          inform_the_public:
            text: Use judgment about a public notice.
      axioms:
      - {"id": "e684b166e9", "text": "DisjointClasses traffic:Accident, traffic:Agency, traffic:Camera, traffic:Hospital, traffic:Junction, traffic:RescueStation, traffic:Route, traffic:Segment", "about": ["traffic:Accident", "traffic:Agency", "traffic:Camera", "traffic:Hospital", "traffic:Junction", "traffic:RescueStation", "traffic:Route", "traffic:Segment"]}
      - {"id": "6bd336f5c2", "text": "traffic:Accident HasKey traffic:code", "about": ["traffic:Accident"]}
      - {"id": "a93f9a5bad", "text": "traffic:Accident SubClassOf traffic:Named", "about": ["traffic:Accident"]}
      - {"id": "e799b6945f", "text": "traffic:Accident SubClassOf traffic:code exactly 1", "about": ["traffic:Accident"]}
      - {"id": "7900b2aee0", "text": "traffic:Accident SubClassOf traffic:occurredOn exactly 1", "about": ["traffic:Accident"]}
      - {"id": "1769d7b978", "text": "traffic:Agency SubClassOf traffic:Named", "about": ["traffic:Agency"]}
      - {"id": "ff92b7253d", "text": "traffic:Camera SubClassOf traffic:Named", "about": ["traffic:Camera"]}
      - {"id": "56280402b8", "text": "traffic:Direction EquivalentTo {\"northbound\", \"southbound\"}", "about": ["traffic:Direction"], "note": "It defines a datatype, and is enforced wherever that is used."}
      - {"id": "1d17c39868", "text": "traffic:Hospital SubClassOf traffic:Named", "about": ["traffic:Hospital"]}
      - {"id": "7cbe1c908b", "text": "traffic:Junction SubClassOf traffic:Named", "about": ["traffic:Junction"]}
      - {"id": "1d7311248b", "text": "traffic:Named SubClassOf traffic:name exactly 1", "about": ["traffic:Named"]}
      - {"id": "6c1c792a4d", "text": "traffic:RescueStation SubClassOf traffic:Named", "about": ["traffic:RescueStation"]}
      - {"id": "56e512bf5d", "text": "traffic:Route SubClassOf traffic:Named", "about": ["traffic:Route"]}
      - {"id": "9e653b65fc", "text": "traffic:Segment SubClassOf traffic:Named", "about": ["traffic:Segment"]}
      - {"id": "02f7b50ce3", "text": "traffic:alias Domain traffic:Named", "about": ["traffic:alias"]}
      - {"id": "fa49f53df0", "text": "traffic:alias Range xsd:string", "about": ["traffic:alias"]}
      - {"id": "708ee695e9", "text": "traffic:available Domain traffic:RescueStation", "about": ["traffic:available"]}
      - {"id": "57858b8f7f", "text": "traffic:available Range xsd:boolean", "about": ["traffic:available"]}
      - {"id": "a7a6557aa8", "text": "traffic:available is Functional", "about": ["traffic:available"]}
      - {"id": "6cf36117d9", "text": "traffic:blockedLanes Domain traffic:Accident", "about": ["traffic:blockedLanes"]}
      - {"id": "43c2eab8cc", "text": "traffic:blockedLanes Range xsd:nonNegativeInteger", "about": ["traffic:blockedLanes"]}
      - {"id": "767756d436", "text": "traffic:blockedLanes is Functional", "about": ["traffic:blockedLanes"]}
      - {"id": "84b075fa3c", "text": "traffic:capacityPerHour Domain traffic:Route", "about": ["traffic:capacityPerHour"]}
      - {"id": "40d1716191", "text": "traffic:capacityPerHour Range xsd:nonNegativeInteger", "about": ["traffic:capacityPerHour"]}
      - {"id": "563adbb5be", "text": "traffic:capacityPerHour is Functional", "about": ["traffic:capacityPerHour"]}
      - {"id": "8c31f4ffd3", "text": "traffic:chineseName Domain traffic:Named", "about": ["traffic:chineseName"]}
      - {"id": "a439aa9a98", "text": "traffic:chineseName Range xsd:string", "about": ["traffic:chineseName"]}
      - {"id": "f4ab3ded43", "text": "traffic:chineseName is Functional", "about": ["traffic:chineseName"]}
      - {"id": "5f117f24c0", "text": "traffic:code Domain traffic:Accident", "about": ["traffic:code"]}
      - {"id": "f6e2ca2977", "text": "traffic:code Range xsd:string", "about": ["traffic:code"]}
      - {"id": "b9040d591a", "text": "traffic:code is Functional", "about": ["traffic:code"]}
      - {"id": "14e76425f9", "text": "traffic:direction Domain traffic:Accident", "about": ["traffic:direction"]}
      - {"id": "17dd75c631", "text": "traffic:direction Range traffic:Direction", "about": ["traffic:direction"]}
      - {"id": "137d1615bd", "text": "traffic:direction is Functional", "about": ["traffic:direction"]}
      - {"id": "159150b2aa", "text": "traffic:diversion Domain traffic:Segment", "about": ["traffic:diversion"]}
      - {"id": "bc92d75d68", "text": "traffic:diversion Range traffic:Route", "about": ["traffic:diversion"]}
      - {"id": "6b8e6fe01a", "text": "traffic:endKm Domain traffic:Segment", "about": ["traffic:endKm"]}
      - {"id": "679667c73b", "text": "traffic:endKm Range xsd:decimal", "about": ["traffic:endKm"]}
      - {"id": "4ac384d870", "text": "traffic:endKm is Functional", "about": ["traffic:endKm"]}
      - {"id": "f0c98d8c5a", "text": "traffic:entrance Domain traffic:Junction", "about": ["traffic:entrance"]}
      - {"id": "0fd5ddf5e3", "text": "traffic:entrance Range xsd:boolean", "about": ["traffic:entrance"]}
      - {"id": "7e704a81c4", "text": "traffic:entrance is Functional", "about": ["traffic:entrance"]}
      - {"id": "57afc88ad2", "text": "traffic:etaMinutes Domain traffic:Hospital or traffic:RescueStation", "about": ["traffic:etaMinutes"]}
      - {"id": "2320d41b75", "text": "traffic:etaMinutes Range xsd:nonNegativeInteger", "about": ["traffic:etaMinutes"]}
      - {"id": "89084d71ae", "text": "traffic:etaMinutes is Functional", "about": ["traffic:etaMinutes"]}
      - {"id": "d63b233460", "text": "traffic:exit Domain traffic:Junction", "about": ["traffic:exit"]}
      - {"id": "af6005feb9", "text": "traffic:exit Range xsd:boolean", "about": ["traffic:exit"]}
      - {"id": "db659c9a6e", "text": "traffic:exit is Functional", "about": ["traffic:exit"]}
      - {"id": "6444fd15ba", "text": "traffic:hasCamera Domain traffic:Segment", "about": ["traffic:hasCamera"]}
      - {"id": "d1da7e73ee", "text": "traffic:hasCamera Range traffic:Camera", "about": ["traffic:hasCamera"]}
      - {"id": "726285c1fd", "text": "traffic:hasJunction Domain traffic:Segment", "about": ["traffic:hasJunction"]}
      - {"id": "b7d89245b9", "text": "traffic:hasJunction Range traffic:Junction", "about": ["traffic:hasJunction"]}
      - {"id": "75b76cd776", "text": "traffic:hazardousLeak Domain traffic:Accident", "about": ["traffic:hazardousLeak"]}
      - {"id": "edc122c964", "text": "traffic:hazardousLeak Range xsd:boolean", "about": ["traffic:hazardousLeak"]}
      - {"id": "6bc386d46b", "text": "traffic:hazardousLeak is Functional", "about": ["traffic:hazardousLeak"]}
      - {"id": "7068345d2f", "text": "traffic:heavyTowing Domain traffic:RescueStation", "about": ["traffic:heavyTowing"]}
      - {"id": "893a185a16", "text": "traffic:heavyTowing Range xsd:boolean", "about": ["traffic:heavyTowing"]}
      - {"id": "a72163e074", "text": "traffic:heavyTowing is Functional", "about": ["traffic:heavyTowing"]}
      - {"id": "26aaf46d99", "text": "traffic:heavyTruck Domain traffic:Accident", "about": ["traffic:heavyTruck"]}
      - {"id": "9a9857a7f2", "text": "traffic:heavyTruck Range xsd:boolean", "about": ["traffic:heavyTruck"]}
      - {"id": "8c82d0eff2", "text": "traffic:heavyTruck is Functional", "about": ["traffic:heavyTruck"]}
      - {"id": "393896948f", "text": "traffic:injured Domain traffic:Accident", "about": ["traffic:injured"]}
      - {"id": "c360dd6e2f", "text": "traffic:injured Range xsd:nonNegativeInteger", "about": ["traffic:injured"]}
      - {"id": "586add6325", "text": "traffic:injured is Functional", "about": ["traffic:injured"]}
      - {"id": "085bec5f37", "text": "traffic:km Domain traffic:Accident or traffic:Camera or traffic:Junction", "about": ["traffic:km"]}
      - {"id": "844fecb199", "text": "traffic:km Range xsd:decimal", "about": ["traffic:km"]}
      - {"id": "a4e60a9f01", "text": "traffic:km is Functional", "about": ["traffic:km"]}
      - {"id": "e487ff1181", "text": "traffic:lanes Domain traffic:Segment", "about": ["traffic:lanes"]}
      - {"id": "01dba3cb45", "text": "traffic:lanes Range xsd:positiveInteger", "about": ["traffic:lanes"]}
      - {"id": "8fe8b6d776", "text": "traffic:lanes is Functional", "about": ["traffic:lanes"]}
      - {"id": "37b53f3a61", "text": "traffic:managedBy Domain traffic:Segment", "about": ["traffic:managedBy"]}
      - {"id": "4f857a25e5", "text": "traffic:managedBy Range traffic:Agency", "about": ["traffic:managedBy"]}
      - {"id": "6dd91b15dc", "text": "traffic:medicalCoverage Domain traffic:Segment", "about": ["traffic:medicalCoverage"]}
      - {"id": "de41e78b2b", "text": "traffic:medicalCoverage Range traffic:Hospital", "about": ["traffic:medicalCoverage"]}
      - {"id": "0b8d0edbcf", "text": "traffic:name Domain traffic:Named", "about": ["traffic:name"]}
      - {"id": "7629fb8c2d", "text": "traffic:name Range xsd:string", "about": ["traffic:name"]}
      - {"id": "889fac3193", "text": "traffic:name is Functional", "about": ["traffic:name"]}
      - {"id": "72e6e5d9e7", "text": "traffic:occurredOn Domain traffic:Accident", "about": ["traffic:occurredOn"]}
      - {"id": "a5d684baf9", "text": "traffic:occurredOn Range traffic:Segment", "about": ["traffic:occurredOn"]}
      - {"id": "a5c67ecdbf", "text": "traffic:occurredOn is Functional", "about": ["traffic:occurredOn"]}
      - {"id": "89952ed089", "text": "traffic:online Domain traffic:Camera", "about": ["traffic:online"]}
      - {"id": "a56614e73c", "text": "traffic:online Range xsd:boolean", "about": ["traffic:online"]}
      - {"id": "815d84b52f", "text": "traffic:online is Functional", "about": ["traffic:online"]}
      - {"id": "88ef0d3925", "text": "traffic:rescueCoverage Domain traffic:Segment", "about": ["traffic:rescueCoverage"]}
      - {"id": "bc5c211be3", "text": "traffic:rescueCoverage Range traffic:RescueStation", "about": ["traffic:rescueCoverage"]}
      - {"id": "5f6ec49286", "text": "traffic:spreadToOtherSide Domain traffic:Accident", "about": ["traffic:spreadToOtherSide"]}
      - {"id": "102c74e3aa", "text": "traffic:spreadToOtherSide Range xsd:boolean", "about": ["traffic:spreadToOtherSide"]}
      - {"id": "6bbcc6cf48", "text": "traffic:spreadToOtherSide is Functional", "about": ["traffic:spreadToOtherSide"]}
      - {"id": "c2655cae9e", "text": "traffic:startKm Domain traffic:Segment", "about": ["traffic:startKm"]}
      - {"id": "4075b280df", "text": "traffic:startKm Range xsd:decimal", "about": ["traffic:startKm"]}
      - {"id": "b782952854", "text": "traffic:startKm is Functional", "about": ["traffic:startKm"]}
      - {"id": "0cb6cd37ca", "text": "traffic:status Domain traffic:Route", "about": ["traffic:status"]}
      - {"id": "97b4c7a40b", "text": "traffic:status Range {\"available\", \"under construction\", \"closed\"}", "about": ["traffic:status"]}
      - {"id": "634a6760de", "text": "traffic:status is Functional", "about": ["traffic:status"]}
      - {"id": "939e67f1e7", "text": "traffic:traumaCare Domain traffic:Hospital", "about": ["traffic:traumaCare"]}
      - {"id": "adcdfabc51", "text": "traffic:traumaCare Range xsd:boolean", "about": ["traffic:traumaCare"]}
      - {"id": "b5221d30e2", "text": "traffic:traumaCare is Functional", "about": ["traffic:traumaCare"]}
