# Changes to the ontology that leave its source as it is. For example:
#
# classes:
#   Product:
#     slot_usage:
#       sku: {required: true}
# slots:
#   suppliedBy: {rename: supplier}
# warn: [Product.price]
# exclude: [Supplier]
