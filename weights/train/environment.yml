# For a GPU, replace pytorch-cpu with pytorch-gpu.
name: ductus-train
channels: [conda-forge]
dependencies:
  - python=3.12
  - pytorch-cpu=2.10
  - numpy>=2
  - numba
  - safetensors
