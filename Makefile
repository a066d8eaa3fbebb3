# A thin front for CMake. Example: make test CMAKE_FLAGS=-DCMAKE_BUILD_TYPE=Debug
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CMAKE_FLAGS ?=
MAKEFLAGS += --no-print-directory

.PHONY: all demo test bench configure clean

all: configure
	@cmake --build $(BUILD) -j $(JOBS) --target ductus

demo: all
	$(BUILD)/ductus time --model paper --table examples/ink/pigtail.json
	$(BUILD)/ductus time --table examples/ink/letter_z.json

test: configure
	@cmake --build $(BUILD) -j $(JOBS) --target ductus tests
	cd $(BUILD) && ctest -j $(JOBS) --output-on-failure

bench: configure
	@cmake --build $(BUILD) -j $(JOBS) --target benchmarks
	@for program in $(BUILD)/bench_*; do $$program || exit; done

configure:
	@sh cmake/install_packages.sh
	@cmake -S . -B $(BUILD) --log-level=WARNING $(CMAKE_FLAGS)

clean:
	rm -rf $(BUILD)
