FROM debian:12-slim AS build
WORKDIR /src
# On their own, so that a change to the sources does not install them again.
COPY scripts/install scripts/packages.txt scripts/
RUN scripts/install build
COPY . .
RUN cmake -S . -B build -G Ninja -DCITECAST_BUILD_TESTS=OFF \
 && scripts/build \
 && strip build/bin/citecast build/bin/citecast-server

FROM debian:12-slim
# Copied, since buildah's cache does not notice a change in a mounted folder.
COPY scripts/install scripts/packages.txt /tmp/
RUN /tmp/install runtime \
 && rm -rf /tmp/* /var/lib/apt/lists/* /var/cache/apt/* \
 && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin citecast \
 && install -d -o citecast -g citecast -m 700 /data
COPY --from=build /src/build/bin/citecast /src/build/bin/citecast-server /usr/local/bin/
# Fails the build if a library is missing.
RUN citecast --help >/dev/null && citecast-server --help >/dev/null

# By number, so that Kubernetes can tell that it is not root.
USER 10001:10001
ENV CITECAST_DATA=/data CITECAST_LISTEN=0.0.0.0:50051 CITECAST_HTTP=0.0.0.0:8080
VOLUME /data
EXPOSE 50051 8080
# The start period leaves time to replay a long log.
HEALTHCHECK --interval=10s --timeout=5s --start-period=10m CMD ["citecast-server", "--probe"]
ENTRYPOINT ["citecast-server"]
