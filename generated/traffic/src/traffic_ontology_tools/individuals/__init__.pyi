# isort: skip_file
# pyright: reportDeprecated=false
# mypy: disable-error-code=deprecated
