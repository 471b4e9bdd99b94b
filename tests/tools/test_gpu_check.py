import pytest
import torch

from tools.speed import gpu


@pytest.mark.parametrize("device", ["cpu", "cuda"])
def test_the_device_check_runs_and_agrees_with_the_cpu(device, capsys):
    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("needs a GPU")
    assert gpu.main(["--device", device, "--small", "--limit", "4"]) == 0
    assert "| llama |" in capsys.readouterr().out
