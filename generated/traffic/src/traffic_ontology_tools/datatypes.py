"""The ontology's named datatypes and enumerations."""

from typing import Literal, TypeAlias

Direction: TypeAlias = Literal["northbound", "southbound"]
"""Kilometre posts count up in the northbound direction."""
