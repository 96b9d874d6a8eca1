"""Linear layers in 8-bit integers for a CPU, through ONNX Runtime.

Each row of the input has a scale of its own and the sums are integers, so a row's result does not
depend on the rows beside it.
"""

import onnx
import onnxruntime
import torch
from torch import Tensor, nn

_LARGEST_WEIGHT = 64
"""Without VNNI, x86 adds two products in 16 bits, which larger weights would overflow."""
_MANY_OUTPUTS = 16_384
"""Only a layer as wide as a vocabulary keeps its buffers, which are slow to get afresh."""
_GRAPH = """
<ir_version: 9, opset_import: ["": 18, "com.microsoft": 1]>
linear (float[rows, inputs] states) => (float[rows, outputs] sums, float[rows, 1] scales)
<int64[1] last = {-1}, float step = {0.007874015748}, uint8 zero = {128}, float least = {1e-20}>
{
    balanced = Mul(states, columns)
    sizes = Abs(balanced)
    largest = ReduceMax(sizes, last)
    scales = Max(largest, least)
    scaled = Div(balanced, scales)
    integers = QuantizeLinear(scaled, step, zero)
    sums = com.microsoft.MatMulIntegerToFloat(integers, weights, step, steps, zero)
}
"""


class Int8Linear(nn.Module):
    weight = None  # T5 asks for it.

    def __init__(self, weight: Tensor, bias: Tensor | None = None) -> None:
        super().__init__()
        # A few large columns would take the whole range, so each one's size moves to the input.
        columns = weight.detach().norm(dim=0).clamp(min=1e-20)
        balanced = weight.detach() / columns
        steps = balanced.abs().amax(1).clamp(min=1e-20) / _LARGEST_WEIGHT
        weights = balanced.div_(steps[:, None]).round_().to(torch.int8).T
        model = onnx.parser.parse_model(_GRAPH)
        for name, values in (("weights", weights), ("steps", steps), ("columns", columns)):
            model.graph.initializer.append(onnx.numpy_helper.from_array(values.numpy(), name))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = len(weight) > _MANY_OUTPUTS
        self._session = onnxruntime.InferenceSession(
            model.SerializeToString(), options, ["CPUExecutionProvider"]
        )
        self.bias = bias

    def forward(self, states: Tensor) -> Tensor:
        rows = states.reshape(-1, states.size(-1)).numpy()
        sums, scales = map(torch.from_numpy, self._session.run(None, {"states": rows}))
        result = sums.mul_(scales).view(*states.shape[:-1], -1)
        return result if self.bias is None else result.add_(self.bias)


def quantise(model: nn.Module) -> None:
    """Change a model on the CPU in place. It can then neither be trained nor moved."""
    for name, child in model.named_children():
        if type(child) is nn.Linear:
            setattr(model, name, Int8Linear(child.weight, child.bias))
        else:
            quantise(child)
