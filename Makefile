VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
LDFLAGS := -s -w -X gitlab.com/agent2flux/agent2flux/internal/cli.version=$(VERSION)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
LINT_VERSION := v2.12.2
LINT := $(CURDIR)/.tools/$(LINT_VERSION)/golangci-lint
GORELEASER ?= $(CURDIR)/.tools/goreleaser-2.11.2/bin/goreleaser
FLUX ?= $(CURDIR)/.tools/flux-2.8.8/bin/flux
# flate is AGPL, so it is only ever run as a program.
FLATE_VERSION := v0.6.5
FLATE ?= $(CURDIR)/.tools/flate-$(FLATE_VERSION)/flate

comma := ,

export CGO_ENABLED := 0
# The linter's cache holds paths. Shared with another checkout, it reports that one's files, and exclusions miss them.
export GOLANGCI_LINT_CACHE := $(CURDIR)/.tools/lint-cache

.PHONY: bench help build install dist test e2e lint docs

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9]+:.*## / {printf "  %-8s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

build: ## Build bin/agent2flux
	go build -trimpath -ldflags '$(LDFLAGS)' -o bin/ ./cmd/agent2flux

install: ## Install agent2flux with go install
	go install -trimpath -ldflags '$(LDFLAGS)' ./cmd/agent2flux

dist: export LDFLAGS := $(LDFLAGS)
dist: export ARCHIVE_VERSION := $(subst /,-,$(VERSION))
# A package's version must start with numbers, which a commit's name does not.
dist: export PACKAGE_VERSION := $(shell echo '$(VERSION)' | sed -E 's/[^[:alnum:].+-]/-/g; /^v?[0-9]+\./!s/^/0.0.0-/; s/^v//')
dist: $(GORELEASER) ## Build the release archives and packages in dist/; PLATFORMS narrows the list
	@test -n '$(VERSION)' || { echo 'name a version, as in make dist VERSION=v1.0.0'; exit 1; }
	sed 's/go_first_class/$(foreach platform,$(PLATFORMS),$(subst /,_,$(platform))$(comma))/' .goreleaser.yaml \
		| $(GORELEASER) release --snapshot --clean --timeout 2h --config -
	rm -r dist/*/ dist/*.json dist/config.yaml

test: ## Run the tests, which need only Go and Git
	go test ./...

e2e: ## Run the tests against a real control plane and Flux; ARGS goes to go test
	go -C e2e test -count=1 -timeout=60m $(ARGS) .

lint: $(LINT) ## Run gofmt, go vet and golangci-lint
	@test -z "$$(gofmt -l .)" || { gofmt -l .; echo 'these files need gofmt'; exit 1; }
	go vet ./...
	$(LINT) run
	go -C e2e vet ./...
	cd e2e && $(LINT) run

docs: ## Regenerate the pages that come from the code, and the examples of explain
	UPDATE=1 go test ./internal/cli -run 'TestGeneratedDocs|TestEveryFindingIsReported'

bench: $(FLUX) $(FLATE) ## Time migrate and check against kustomize, flux and flate; ARGS goes to go test
	FLUX=$(FLUX) FLATE=$(FLATE) go test ./bench -run '^$$' -bench . -benchtime 1x -timeout 60m $(ARGS)

$(CURDIR)/.tools/flate-%/flate:
	GOTOOLCHAIN=go1.27.3 GOBIN=$(dir $@) go install github.com/home-operations/flate/cmd/flate@$*

$(LINT):
	GOBIN=$(dir $@) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

# These come from conda-forge, into .tools/NAME-VERSION. Set GORELEASER or FLUX to the path of your own instead.
$(CURDIR)/.tools/%/bin/goreleaser $(CURDIR)/.tools/%/bin/flux:
	micromamba create --yes --quiet --prefix $(CURDIR)/.tools/$* --override-channels --channel conda-forge $(subst -,=,$*)
