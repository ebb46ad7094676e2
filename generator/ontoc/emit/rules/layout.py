"""A Python expression over as many lines as it needs."""

import ast

from ..languages.python import INDENT, WIDTH


def laid_out(node: ast.expr, indent: str, used: int = 0) -> str:
    """The expression, on a line that is indented so and has `used` more characters."""
    flat = ast.unparse(node)
    if len(indent) + used + len(flat) <= WIDTH:
        return flat
    inner = indent + INDENT

    def listed(head: str, parts: list[str], end: str, comma: str = ",") -> str:
        return head + "".join(f"\n{inner}{part}{comma}" for part in parts) + f"\n{indent}{end}"

    def operand(part: ast.expr) -> str:
        text = laid_out(part, inner, 3)
        return text if isinstance(part, _ATOMS) or text.startswith("(\n") else f"({text})"

    match node:
        case ast.Call(ast.Name() | ast.Attribute(ast.Name()) as function, arguments, keywords):
            parts = [laid_out(each, inner, 1) for each in arguments]
            parts += [f"{each.arg}={laid_out(each.value, inner, 9)}" for each in keywords]
            return listed(f"{ast.unparse(function)}(", parts, ")")
        case ast.Lambda(parameters, body):
            head = f"lambda {ast.unparse(parameters)}".rstrip() + ": "
            return head + laid_out(body, indent, used + len(head))
        case ast.List(items):
            return listed("[", [laid_out(each, inner, 1) for each in items], "]")
        case ast.ListComp(item, loops) | ast.SetComp(item, loops):
            parts = [laid_out(item, inner)]
            for loop in loops:
                parts.append(f"for {ast.unparse(loop.target)} in {operand(loop.iter)}")
                parts += [f"if {operand(test)}" for test in loop.ifs]
            return listed(flat[0], parts, flat[-1], comma="")
        case ast.Compare(left, [operator], [right]):
            sign = ast.unparse(ast.Compare(ast.Name(""), [operator], [ast.Name("")])).lstrip()
            return listed("(", [operand(left), sign + operand(right)], ")", comma="")
        case ast.BoolOp(connective, operands):
            word = "and " if isinstance(connective, ast.And) else "or "
            parts = [
                word * bool(n)
                + (laid_out(each, inner, 4) if isinstance(each, ast.Compare) else operand(each))
                for n, each in enumerate(operands)
            ]
            return listed("(", parts, ")", comma="")
        case ast.IfExp(test, body, other):
            parts = [operand(body), f"if {operand(test)}", f"else {operand(other)}"]
            return listed("(", parts, ")", comma="")
        case ast.BinOp(_, ast.Add()):
            first, *rest = map(operand, _summands(node))
            return listed("(", [first, *(f"+ {each}" for each in rest)], ")", comma="")
        case ast.UnaryOp(ast.Not(), ast.Call() as call):
            return "not " + laid_out(call, indent, used + 4)
        case _:
            return flat


def _summands(node: ast.expr) -> list[ast.expr]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return [*_summands(node.left), node.right]
    return [node]


_ATOMS = (ast.Call, ast.Name, ast.Attribute, ast.Constant, ast.List, ast.ListComp, ast.SetComp)
