# A thin front for CMake. Each target first installs or names the packages that it needs.

BUILD ?= build
JOBS ?= $(shell nproc)
ARCH ?= aarch64
FUZZ_SECONDS ?= 600
FUZZ_TARGETS ?= $(patsubst fuzz/fuzz_%.c,%,$(wildcard fuzz/fuzz_*.c))
PYTHON ?= /usr/bin/python3
MAKEFLAGS += --no-print-directory
SETUP = BUILD=$(BUILD) scripts/setup.sh

.PHONY: all build run deb test test-slurm sanitize fuzz lint bench format clean

all: build

build:
	@$(SETUP) build
	cmake -S . -B $(BUILD) --log-level=WARNING $(CMAKE_FLAGS)
	cmake --build $(BUILD) --parallel $(JOBS)

run: build
	$(BUILD)/teasel run --arch $(ARCH) --time 50

test:
	@$(SETUP) build test
	@$(MAKE) build
	scripts/test.sh $(BUILD)

test-slurm:
	@$(SETUP) build test slurm
	@$(MAKE) build
	TEASEL=$(abspath $(BUILD)/teasel) $(PYTHON) -m pytest tests/cli/on_slurm.py

deb:
	@$(SETUP) build deb
	@$(MAKE) build
	cd $(BUILD) && cpack

bench: build
	bench/run.sh $(BUILD)

sanitize:
	@$(MAKE) test BUILD=$(BUILD)-sanitize \
		CMAKE_FLAGS="$(CMAKE_FLAGS) -DTEASEL_SANITIZE=ON"

fuzz:
	@$(SETUP) build fuzz
	cmake -S . -B $(BUILD)-fuzz --log-level=WARNING $(CMAKE_FLAGS) -DCMAKE_C_COMPILER=clang \
		-DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG="-O1 -gline-tables-only" \
		-DTEASEL_SANITIZE=ON -DTEASEL_FUZZ=ON
	cmake --build $(BUILD)-fuzz --parallel $(JOBS) --target fuzzers
	echo $(FUZZ_TARGETS) | xargs -n 1 -P $(JOBS) fuzz/run.sh $(BUILD)-fuzz $(FUZZ_SECONDS)

lint:
	@$(SETUP) build test lint
	@$(MAKE) build
	scripts/lint.sh $(BUILD)

format:
	git ls-files -co --exclude-standard '*.c' '*.cpp' '*.h' | xargs clang-format -i

clean:
	rm -rf $(BUILD) $(BUILD)-sanitize $(BUILD)-fuzz
