"""Makes an entailment model small and quick without changing its answers. Importing this imports torch."""

import warnings
from collections.abc import Callable
from typing import Any

import torch

from engine.checking.deberta import shorten
from knowledge.inference import device
from knowledge.vocabulary import leave_words_on_disk

Module: Any = torch.nn.Module


class _Int8(Module):  # type: ignore[misc]
    """A linear layer in int8.

    DeBERTa has a few inputs fifty times larger than the rest, and plain dynamic quantisation, with one scale
    for them all, reduces its answers to noise. So the size of large channels moves into the weights (as in
    SmoothQuant), and each token gets a scale of its own.
    """

    def __init__(self, layer: Any, peaks: Any) -> None:
        super().__init__()
        self.smoothing = (layer.weight.abs().amax(0).clamp(min=1e-4) / peaks.clamp(min=0.05)).sqrt()
        self.bias = torch.zeros(layer.out_features) if layer.bias is None else layer.bias.data
        layer.weight.data, layer.bias = layer.weight.data / self.smoothing, None
        layer.qconfig = torch.ao.quantization.per_channel_dynamic_qconfig
        with warnings.catch_warnings(action="ignore"):  # its announced successor is not part of torch
            self.product = torch.ao.nn.quantized.dynamic.Linear.from_float(layer)

    def forward(self, inputs: Any) -> Any:
        inputs = inputs * self.smoothing
        scale = inputs.abs().amax(-1, keepdim=True).clamp_(min=1e-6)
        return torch.addcmul(self.bias, self.product(inputs.div_(scale)), scale)


def compact(model: Any, run_sample: Callable[[], object]) -> None:
    with torch.no_grad():
        if device() == "cpu":
            leave_words_on_disk(model)
        model.float()
        shorten(model)
        # On every CPU, so that the thresholds meet the scores that they were chosen on.
        if device() == "cpu":
            _quantise(model, run_sample)
        else:
            model.to(device())


def _quantise(model: Any, run_sample: Callable[[], object]) -> None:
    layers = {
        name: layer for name, layer in model.base_model.named_modules() if type(layer) is torch.nn.Linear
    }
    peaks: dict[Any, Any] = {}

    def note_peaks(layer: Any, inputs: Any) -> None:
        peaks[layer] = inputs[0].abs().flatten(0, -2).amax(0)

    hooks = [layer.register_forward_pre_hook(note_peaks) for layer in layers.values()]
    run_sample()
    for hook in hooks:
        hook.remove()
    for name, layer in layers.items():
        if layer in peaks:
            model.base_model.set_submodule(name, _Int8(layer, peaks[layer].clone()))
