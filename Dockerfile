# The image for GitLab CI jobs. A job needs a shell, so there is no entrypoint.
FROM golang:1.26-alpine AS build
RUN apk add --no-cache make
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=dev
RUN make build VERSION="$VERSION"

FROM alpine:3
RUN apk add --no-cache ca-certificates git
COPY --from=build /src/bin/agent2flux /usr/local/bin/
CMD ["agent2flux", "--help"]
