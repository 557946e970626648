# The fewest server as an image that holds only the program, its libraries and their licences.
ARG BASE=debian:12-slim
ARG MICROMAMBA=mambaorg/micromamba:2

FROM ${MICROMAMBA} AS micromamba

FROM ${BASE} AS build
COPY --from=micromamba /bin/micromamba /usr/local/bin/
WORKDIR /source
# The toolchain has a layer of its own: Debian's libraries, and conda-forge's GCC 16 and CMake 4.4.
COPY scripts/lib scripts/lib
RUN bash -c 'source scripts/lib/setup.sh && require_debian ca-certificates && require_build_tools'
COPY . .
RUN scripts/build -DBUILD_TESTING=OFF && bash deploy/image-root.sh build/fewest /image

FROM scratch
COPY --from=build /image /
# Numeric, so that Kubernetes can verify that it is not root. It owns no file.
USER 65532:65532
# "::" listens on every address, IPv6 and IPv4.
ENV PATH=/usr/bin FEWEST_HOST=::
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["fewest", "health"]
ENTRYPOINT ["fewest"]
CMD ["serve"]
