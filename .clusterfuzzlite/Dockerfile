FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04

# Ubuntu has no MLIR 22, so `./run build` installs it from LLVM's repository.
ADD --chmod=644 https://apt.llvm.org/llvm-snapshot.gpg.key /etc/apt/trusted.gpg.d/llvm.asc
RUN echo 'deb https://apt.llvm.org/noble/ llvm-toolchain-noble-22 main' \
    >/etc/apt/sources.list.d/llvm.list

COPY . $SRC/lockstep
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/lockstep
