# Business rules, by class. `require` refuses data; `advise` and `select` only inform. For example:
#
# Product:
#   supplied_has_sku:
#     text: A product that comes from a supplier has a stock keeping unit.
#     when: self.supplied_by is not None
#     require: self.sku is not None
#   second_opinion:
#     text: An expensive product needs a second opinion.
#     when: self.price > 1000
#     advise: Ask a buyer before you order {self.name}.
