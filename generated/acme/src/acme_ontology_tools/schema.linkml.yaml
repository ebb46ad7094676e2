id: https://example.org/acme
name: acme-ontology-tools
version: "1.0.0"
title: The Acme product catalogue
prefixes:
  linkml: https://w3id.org/linkml/
  ontoc: "urn:ontoc:"
  acme: https://example.org/acme/
  owl: http://www.w3.org/2002/07/owl#
  rdf: http://www.w3.org/1999/02/22-rdf-syntax-ns#
  rdfs: http://www.w3.org/2000/01/rdf-schema#
  xsd: http://www.w3.org/2001/XMLSchema#
default_prefix: acme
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
  DigitalProduct:
    class_uri: acme:DigitalProduct
    description: A product that is downloaded.
    is_a: Product
    disjoint_with:
    - PhysicalProduct
    annotations: {"ontoc": {"value": {"sources": {"disjoint_with PhysicalProduct": "5689246037"}}}}
  Order:
    class_uri: acme:Order
    description: "A customer's purchase of one or more products."
    is_a: Entity
    slots:
    - item
    - orderNumber
    - placedOn
    slot_usage:
      item:
        minimum_cardinality: 1
        required: true
        annotations: {"ontoc": {"value": {"sources": {"minimum_cardinality": "be505cae39"}}}}
      orderNumber:
        minimum_cardinality: 1
        multivalued: false
        required: true
        annotations: {"ontoc": {"value": {"sources": {"maximum_cardinality": "6e19a3e7c9", "minimum_cardinality": "6e19a3e7c9"}}}}
      placedOn:
        minimum_cardinality: 1
        multivalued: false
        required: true
        annotations: {"ontoc": {"value": {"sources": {"maximum_cardinality": "f980e8f0a5", "minimum_cardinality": "f980e8f0a5"}}}}
    disjoint_with:
    - Product
    - Supplier
    unique_keys:
      key_1:
        unique_key_slots:
        - orderNumber
    annotations: {"ontoc": {"value": {"sources": {"disjoint_with Product": "c2c1c3178e", "disjoint_with Supplier": "c2c1c3178e", "unique_keys key_1": "36982198ff"}}}}
  PhysicalProduct:
    class_uri: acme:PhysicalProduct
    description: "A product that is shipped, and so has a weight."
    is_a: Product
    slots:
    - weight
    slot_usage:
      weight:
        minimum_cardinality: 1
        required: true
        annotations: {"ontoc": {"value": {"sources": {"minimum_cardinality": "57bbebe1a7"}}}}
  Product:
    class_uri: acme:Product
    description: Something that Acme sells.
    is_a: Entity
    slots:
    - category
    - name
    - price
    - sku
    - suppliedBy
    - tags
    - weight
    slot_usage:
      category:
        minimum_cardinality: 1
        required: true
        annotations: {"ontoc": {"value": {"sources": {"minimum_cardinality": "71a5192aa4"}}}}
      name:
        minimum_cardinality: 1
        required: true
        annotations: {"ontoc": {"value": {"sources": {"minimum_cardinality": "d2eeea2aad"}}}}
      price:
        minimum_cardinality: 1
        required: true
        annotations: {"ontoc": {"value": {"sources": {"minimum_cardinality": "306771bf11"}}}}
      tags:
        maximum_cardinality: 10
        annotations: {"ontoc": {"value": {"sources": {"maximum_cardinality": "2e726e5bc3"}}}}
    disjoint_with:
    - Supplier
    unique_keys:
      key_1:
        unique_key_slots:
        - sku
    annotations: {"ontoc": {"value": {"sources": {"disjoint_with Supplier": "c2c1c3178e", "unique_keys key_1": "2c4bf8e96e"}}}}
  Supplier:
    class_uri: acme:Supplier
    description: A company that Acme buys from.
    is_a: Entity
    slots:
    - name
    - supplies
    slot_usage:
      name:
        minimum_cardinality: 1
        required: true
        annotations: {"ontoc": {"value": {"sources": {"minimum_cardinality": "98adf61545"}}}}
slots:
  id:
    slot_uri: ontoc:id
    identifier: true
    range: uriorcurie
  type:
    slot_uri: ontoc:type
    range: Any
  category:
    slot_uri: acme:category
    domain: Product
    multivalued: false
    range: Category
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "619b00bb70", "maximum_cardinality": "2e11e91c71", "range": "c75e032781"}}}}
  item:
    slot_uri: acme:item
    description: A product in the order.
    domain: Order
    multivalued: true
    range: Product
    annotations: {"ontoc": {"value": {"kind": "object", "sources": {"domain": "132019801a", "range": "ed8c08425a"}}}}
  name:
    slot_uri: acme:name
    description: What it is called.
    domain_of:
    - Product
    - Supplier
    multivalued: false
    range: string
    annotations: {"ontoc": {"value": {"facets": [{"maxLength": 200}], "kind": "data", "sources": {"domain_of": "54c4fb3aa3", "maximum_cardinality": "08013a54d2", "range": "c90a2f47ce"}}}}
  orderNumber:
    slot_uri: acme:orderNumber
    domain: Order
    multivalued: true
    range: PositiveIntegerType
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "002144b2ed", "range": "2aa880c19d"}}}}
  placedOn:
    slot_uri: acme:placedOn
    domain: Order
    multivalued: true
    range: date
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "239cb261bd", "range": "e8132d8922"}}}}
  price:
    slot_uri: acme:price
    description: The price in euros.
    domain: Product
    minimum_value: 0.01
    multivalued: false
    range: decimal
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "6cabd9a998", "maximum_cardinality": "d48a348579", "range": "80c744e61b"}}}}
  sku:
    slot_uri: acme:sku
    description: "The stock keeping unit, such as LMP-0042."
    domain: Product
    multivalued: false
    pattern: "^(?:[A-Z]{3}-[0-9]{4})$"
    range: string
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "ad81966209", "maximum_cardinality": "0bf0aef3b9", "range": "94ccf1e008"}}}}
  suppliedBy:
    slot_uri: acme:suppliedBy
    description: The one supplier of a product.
    inverse: supplies
    domain: Product
    multivalued: false
    range: Supplier
    annotations: {"ontoc": {"value": {"kind": "object", "sources": {"domain": "db667e5087", "maximum_cardinality": "cbe5af8820", "range": "8571dfb44d"}}}}
  supplies:
    slot_uri: acme:supplies
    description: A product that comes from this supplier.
    inverse: suppliedBy
    multivalued: true
    range: Entity
    annotations: {"ontoc": {"value": {"kind": "object"}}}
  tags:
    slot_uri: acme:tags
    description: Words to find it by.
    domain: Product
    multivalued: true
    range: string
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "8c3fbe1a0d", "range": "cde18de525"}}}}
  weight:
    slot_uri: acme:weight
    description: The weight in kilograms.
    domain: Product
    minimum_value: 0
    multivalued: false
    range: decimal
    annotations: {"ontoc": {"value": {"kind": "data", "sources": {"domain": "333a836fed", "maximum_cardinality": "0f7b7faf8a", "range": "a92723a006"}}}}
types:
  PositiveIntegerType:
    typeof: integer
    uri: xsd:integer
    minimum_value: 1
    annotations: {"ontoc": {"value": {"datatype": "xsd:positiveInteger"}}}
enums:
  Category:
    description: The department that sells a product.
    permissible_values:
      electronics: {}
      clothing: {}
      home: {}
    annotations: {"ontoc": {"value": {"named": "acme:Category"}}}
annotations:
  ontoc:
    value:
      format: 1
      namespaces:
      - https://example.org/acme/
      axioms:
      - {"id": "c2c1c3178e", "text": "DisjointClasses acme:Order, acme:Product, acme:Supplier", "about": ["acme:Order", "acme:Product", "acme:Supplier"]}
      - {"id": "7b2d65fdcc", "text": "acme:Category EquivalentTo {\"electronics\", \"clothing\", \"home\"}", "about": ["acme:Category"], "note": "It defines a datatype, and is enforced wherever that is used."}
      - {"id": "5689246037", "text": "acme:DigitalProduct DisjointWith acme:PhysicalProduct", "about": ["acme:DigitalProduct", "acme:PhysicalProduct"]}
      - {"id": "af4b2bddf4", "text": "acme:DigitalProduct SubClassOf acme:Product", "about": ["acme:DigitalProduct"]}
      - {"id": "36982198ff", "text": "acme:Order HasKey acme:orderNumber", "about": ["acme:Order"]}
      - {"id": "be505cae39", "text": "acme:Order SubClassOf acme:item some acme:Product", "about": ["acme:Order"]}
      - {"id": "6e19a3e7c9", "text": "acme:Order SubClassOf acme:orderNumber exactly 1", "about": ["acme:Order"]}
      - {"id": "f980e8f0a5", "text": "acme:Order SubClassOf acme:placedOn exactly 1", "about": ["acme:Order"]}
      - {"id": "7e3dc00142", "text": "acme:PhysicalProduct SubClassOf acme:Product", "about": ["acme:PhysicalProduct"]}
      - {"id": "57bbebe1a7", "text": "acme:PhysicalProduct SubClassOf acme:weight min 1", "about": ["acme:PhysicalProduct"]}
      - {"id": "2c4bf8e96e", "text": "acme:Product HasKey acme:sku", "about": ["acme:Product"]}
      - {"id": "71a5192aa4", "text": "acme:Product SubClassOf acme:category min 1", "about": ["acme:Product"]}
      - {"id": "d2eeea2aad", "text": "acme:Product SubClassOf acme:name min 1", "about": ["acme:Product"]}
      - {"id": "306771bf11", "text": "acme:Product SubClassOf acme:price min 1", "about": ["acme:Product"]}
      - {"id": "2e726e5bc3", "text": "acme:Product SubClassOf acme:tags max 10", "about": ["acme:Product"]}
      - {"id": "98adf61545", "text": "acme:Supplier SubClassOf acme:name min 1", "about": ["acme:Supplier"]}
      - {"id": "619b00bb70", "text": "acme:category Domain acme:Product", "about": ["acme:category"]}
      - {"id": "c75e032781", "text": "acme:category Range acme:Category", "about": ["acme:category"]}
      - {"id": "2e11e91c71", "text": "acme:category is Functional", "about": ["acme:category"]}
      - {"id": "132019801a", "text": "acme:item Domain acme:Order", "about": ["acme:item"]}
      - {"id": "ed8c08425a", "text": "acme:item Range acme:Product", "about": ["acme:item"]}
      - {"id": "54c4fb3aa3", "text": "acme:name Domain acme:Product or acme:Supplier", "about": ["acme:name"]}
      - {"id": "c90a2f47ce", "text": "acme:name Range xsd:string[maxLength 200]", "about": ["acme:name"]}
      - {"id": "08013a54d2", "text": "acme:name is Functional", "about": ["acme:name"]}
      - {"id": "002144b2ed", "text": "acme:orderNumber Domain acme:Order", "about": ["acme:orderNumber"]}
      - {"id": "2aa880c19d", "text": "acme:orderNumber Range xsd:positiveInteger", "about": ["acme:orderNumber"]}
      - {"id": "239cb261bd", "text": "acme:placedOn Domain acme:Order", "about": ["acme:placedOn"]}
      - {"id": "e8132d8922", "text": "acme:placedOn Range xsd:date", "about": ["acme:placedOn"]}
      - {"id": "6cabd9a998", "text": "acme:price Domain acme:Product", "about": ["acme:price"]}
      - {"id": "80c744e61b", "text": "acme:price Range xsd:decimal[>= 0.01]", "about": ["acme:price"]}
      - {"id": "d48a348579", "text": "acme:price is Functional", "about": ["acme:price"]}
      - {"id": "ad81966209", "text": "acme:sku Domain acme:Product", "about": ["acme:sku"]}
      - {"id": "94ccf1e008", "text": "acme:sku Range xsd:string[pattern \"^(?:[A-Z]{3}-[0-9]{4})$\"]", "about": ["acme:sku"]}
      - {"id": "0bf0aef3b9", "text": "acme:sku is Functional", "about": ["acme:sku"]}
      - {"id": "db667e5087", "text": "acme:suppliedBy Domain acme:Product", "about": ["acme:suppliedBy"]}
      - {"id": "d5f034821b", "text": "acme:suppliedBy InverseOf acme:supplies", "about": ["acme:suppliedBy", "acme:supplies"]}
      - {"id": "8571dfb44d", "text": "acme:suppliedBy Range acme:Supplier", "about": ["acme:suppliedBy"]}
      - {"id": "cbe5af8820", "text": "acme:suppliedBy is Functional", "about": ["acme:suppliedBy"]}
      - {"id": "8c3fbe1a0d", "text": "acme:tags Domain acme:Product", "about": ["acme:tags"]}
      - {"id": "cde18de525", "text": "acme:tags Range xsd:string", "about": ["acme:tags"]}
      - {"id": "333a836fed", "text": "acme:weight Domain acme:Product", "about": ["acme:weight"]}
      - {"id": "a92723a006", "text": "acme:weight Range xsd:decimal[>= 0]", "about": ["acme:weight"]}
      - {"id": "0f7b7faf8a", "text": "acme:weight is Functional", "about": ["acme:weight"]}
