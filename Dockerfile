# terraind as a container. docs/operations.md says how to run it.

# Debian 12, or an image made from it.
ARG BASE=debian:12-slim

FROM $BASE AS build
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates make nodejs npm
WORKDIR /src
COPY . .
RUN make -j"$(nproc)" setup all \
    && make install DESTDIR=/staged \
    && strip /staged/usr/local/bin/terraind

FROM $BASE
RUN apt-get update \
    && apt-get install -y --no-install-recommends curl libarchive13 libegl-mesa0 libegl1 \
        libgl1-mesa-dri libisal2 libjansson4 libkissfft-float131 libmicrohttpd12 libopengl0 \
        libpng16-16 libprotobuf-c1 libsodium23 libsqlite3-0 libunistring2 libwebp7 libxxhash0 \
        zlib1g \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /var/cache/terraind terraind \
    && install -d -o terraind -g terraind /var/cache/terraind

# NVIDIA's container toolkit mounts its EGL driver when "graphics" is asked for, and this file
# tells EGL to try it first. Where there is no such driver, Mesa draws in software.
ENV NVIDIA_DRIVER_CAPABILITIES=graphics,utility
RUN echo '{"file_format_version": "1.0.0", "ICD": {"library_path": "libEGL_nvidia.so.0"}}' \
    >/usr/share/glvnd/egl_vendor.d/10_nvidia.json
# GKE mounts the driver here, and tells the linker nothing.
ENV LD_LIBRARY_PATH=/usr/local/nvidia/lib64

COPY --from=build /staged/ /
ENV TERRAIND_LISTEN=0.0.0.0:8080 \
    TERRAIND_CONFIG=/usr/local/share/terraind/terraind.json \
    MESA_SHADER_CACHE_DIR=/var/cache/terraind
USER 10001:10001
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=60s \
    CMD curl -fsS "http://127.0.0.1:${TERRAIND_LISTEN##*:}/healthz"
ENTRYPOINT ["terraind"]
