"""Where a network runs, and in which type of number."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import torch

# Pieces in one pass. With fewer, the time goes on fetching the weights; with more, on padding.
_CPU_BATCH, _GPU_BATCH = 512, 8192


def best_device() -> "torch.device":
    import torch

    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def fastest_type(device: "torch.device") -> "torch.dtype":
    """16 bits only where the hardware has them: imitated, they are far slower than 32."""
    import torch

    if device.type == "cuda":
        is_native = torch.cuda.is_bf16_supported(including_emulation=False)
        return torch.bfloat16 if is_native else torch.float16
    return torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32


def pieces_at_once(device: "torch.device") -> int:
    return _CPU_BATCH if device.type == "cpu" else _GPU_BATCH
