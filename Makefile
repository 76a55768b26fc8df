# A thin front for CMake. Each target first installs or names the packages that it needs.

BUILD ?= build
JOBS ?= $(shell nproc)
ARCH ?= aarch64
PYTHON ?= /usr/bin/python3
MAKEFLAGS += --no-print-directory
SETUP = BUILD=$(BUILD) scripts/setup.sh

.PHONY: all build run test test-slurm sanitize lint bench format clean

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

bench: build
	bench/run.sh $(BUILD)

sanitize:
	@$(MAKE) test BUILD=$(BUILD)-sanitize \
		CMAKE_FLAGS="$(CMAKE_FLAGS) -DTEASEL_SANITIZE=ON"

lint:
	@$(SETUP) build test lint
	@$(MAKE) build
	scripts/lint.sh $(BUILD)

format:
	git ls-files -co --exclude-standard '*.c' '*.cpp' '*.h' | xargs clang-format -i

clean:
	rm -rf $(BUILD) $(BUILD)-sanitize
