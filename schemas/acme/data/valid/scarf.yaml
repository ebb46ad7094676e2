- id: acme:woolhouse
  type: Supplier
  name: Woolhouse
- id: acme:scarf
  type: PhysicalProduct
  name: Merino scarf
  price: 39.00
  category: clothing
  tags: [wool, winter]
  weight: 0.2
  suppliedBy: acme:woolhouse
