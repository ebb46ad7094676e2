"""Agents: a model proposes, and the code here checks what it says."""
