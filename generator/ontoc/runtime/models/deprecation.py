"""The mark of a deprecated class."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing_extensions import deprecated
else:
    from warnings import warn

    def deprecated(message):
        """Warn when the class gets an instance, but not when a live class is derived from it."""

        def mark(model):
            def model_post_init(self, context, /):
                if type(self) is model:
                    warn(message, DeprecationWarning, stacklevel=3)

            model.__deprecated__ = message
            model.model_post_init = model_post_init
            model.__pydantic_post_init__ = "model_post_init"
            return model

        return mark


__all__ = ["deprecated"]
