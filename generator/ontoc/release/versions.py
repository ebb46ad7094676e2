"""Semantic versions. Before 1.0.0 each part moves one place right: 0.2.0 may break 0.1.0."""

from packaging.version import Version

from .diff.changes import Bump


def bump_between(old: str, new: str) -> Bump:
    """How large a change the step from one version to another announces. A step back is none."""
    first, second = Version(old), Version(new)
    if second <= first:
        return Bump.NONE
    if (first.epoch, first.major) != (second.epoch, second.major):
        return Bump.MAJOR
    if first.minor != second.minor:
        return Bump.MINOR if first.major else Bump.MAJOR
    return Bump.MINOR if not first.major and first.micro != second.micro else Bump.PATCH


def least_version(old: str, bump: Bump) -> str:
    """The first version after this one that announces a change of some size."""
    version = Version(old)
    major, minor, micro = version.major, version.minor, version.micro
    epoch = f"{version.epoch}!" if version.epoch else ""
    if bump == Bump.MAJOR and major:
        return f"{epoch}{major + 1}.0.0"
    if bump == Bump.MAJOR or (bump == Bump.MINOR and major):
        return f"{epoch}{major}.{minor + 1}.0"
    return f"{epoch}{major}.{minor}.{micro + 1}"
