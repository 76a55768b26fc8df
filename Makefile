# A thin front for CMake. Each target first installs or names the packages that it needs.

BUILD ?= build
JOBS ?= $(shell nproc)
ARCH ?= aarch64
FUZZ_SECONDS ?= 600
FUZZ_TARGETS ?= $(patsubst fuzz/fuzz_%.c,%,$(wildcard fuzz/fuzz_*.c))
export PYTHON ?= /usr/bin/python3
export CMAKE_GENERATOR ?= Ninja
MAKEFLAGS += --no-print-directory

# The groups of scripts/packages.txt that a target needs, besides "build".
needs_deb = deb
needs_test = test
needs_test-slurm = test slurm
needs_sanitize = test
needs_fuzz = fuzz
needs_bench = test bench
needs_lint = test lint

# $(call compile,FOLDER,CMAKE_OPTIONS,TARGET)
define compile
	cmake -S . -B $(1) --log-level=WARNING $(CMAKE_FLAGS) $(2)
	cmake --build $(1) --parallel $(JOBS) --target $(3)
endef

.PHONY: all packages build run deb test test-slurm build-sanitized sanitize fuzz lint bench format \
	clean

all: build

packages:
	@BUILD=$(BUILD) ONLY_ARCH=$(if $(filter-out run,$(or $(MAKECMDGOALS),all)),,$(ARCH)) \
		scripts/setup.sh build $(foreach goal,$(MAKECMDGOALS),$(needs_$(goal)))

build: packages
	$(call compile,$(BUILD),,all)

run: build
	$(BUILD)/teasel run --arch $(ARCH) --time 50

deb: build
	cd $(BUILD) && cpack

test: build
	scripts/test.sh $(BUILD)

test-slurm: build
	TEASEL=$(abspath $(BUILD)/teasel) $(PYTHON) -m pytest tests/cli/on_slurm.py

bench: build
	bench/run.sh $(BUILD)

build-sanitized: packages
	$(call compile,$(BUILD)-sanitize,-DTEASEL_SANITIZE=ON -DCMAKE_C_FLAGS_RELWITHDEBINFO="-O2 -g1",all)

sanitize: build-sanitized
	scripts/test.sh $(BUILD)-sanitize

fuzz: packages
	$(call compile,$(BUILD)-fuzz,-DCMAKE_C_COMPILER=clang -DTEASEL_SANITIZE=ON -DTEASEL_FUZZ=ON \
		-DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG="-O1 -gline-tables-only",fuzzers)
	echo $(FUZZ_TARGETS) | xargs -n 1 -P $(JOBS) fuzz/run.sh $(BUILD)-fuzz $(FUZZ_SECONDS)

lint: build
	scripts/lint.sh $(BUILD)

format:
	git ls-files -co --exclude-standard '*.c' '*.cpp' '*.h' | xargs clang-format -i

clean:
	rm -rf $(BUILD) $(BUILD)-sanitize $(BUILD)-fuzz
