"""What the neural components share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import define

from thence_classifiers.neural.loading import STOCK_MODEL, load, require_extra

if TYPE_CHECKING:
    from thence_classifiers.neural.encoder import CrossEncoder


@define(eq=False, slots=False, kw_only=True)
class NeuralOptions:
    model: str = STOCK_MODEL
    """A Hugging Face NLI model, or its folder. It is fetched at first use."""
    device: str = "auto"
    """A PyTorch device, such as `cpu` or `cuda:1`. `auto` takes a GPU if there is one."""

    def __attrs_post_init__(self) -> None:
        require_extra()

    @property
    def encoder(self) -> CrossEncoder:
        from thence_classifiers.neural.encoder import CrossEncoder

        return CrossEncoder(self.model, self.device)

    def prepare(self) -> None:
        load(self.model)
