name: ductus-runtimes
channels: [conda-forge]
dependencies:
  - python=3.12
  - pytorch-cpu=2.10
  - numpy=2.5
  - safetensors=0.8
  - onnx=1.21
  - onnxruntime-cpp=1.24.2=*cpu
