# Apart from runtimes.yml, because FAISS and PyTorch want different BLAS libraries.
name: ductus-searchers
channels: [conda-forge]
dependencies:
  - libfaiss=1.10.0=cpu_openblas*
  - nanoflann
