import pytest
import torch

from moduscape.methods.registry import all_methods

needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")
TRAINED = [name for name, m in all_methods().items() if "epochs" in m.settings.model_fields]
