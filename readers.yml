# The libraries that read LiDAR, IFC and Parquet. Debian lacks them, and Sunfield runs them as separate programs.
# `./run readers` makes this environment in build/readers.
name: sunfield-readers
channels:
  - conda-forge
dependencies:
  - libpdal-core
  - ifcopenshell >=0.8
  - occt =*=novtk*
  - pyarrow-core
  - libparquet
  - python
  # Otherwise the solver may pair the newest libsqlite with a very old sqlite, which overwrites its library.
  - sqlite >=3.45
