"""The elements that every schema of ours has, and LinkML's own types."""

from ..runtime.values import iris

NAMESPACE = "https://w3id.org/linkml/"
ANY = NAMESPACE + "Any"
OWN_NAMESPACE = "urn:ontoc:"

TYPES = {
    "string": iris.STRING,
    "integer": iris.INTEGER,
    "decimal": iris.DECIMAL,
    "double": iris.DOUBLE,
    "float": iris.FLOAT,
    "boolean": iris.BOOLEAN,
    "date": iris.DATE,
    "datetime": iris.DATE_TIME,
    "time": iris.TIME,
    "uri": iris.XSD + "anyURI",
}
"""The datatype of each type in `linkml:types` that stands for one."""

TYPE_NAMES = {iri: name for name, iri in TYPES.items()}
