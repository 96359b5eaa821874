# Builds, tests and installs terraind. docs/architecture.md lists the targets.

PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O2 -g
# Debian's Python packages belong to Debian's interpreter, which may not be first on PATH.
PYTHON ?= /usr/bin/python3
# WERROR=1 makes warnings errors. SANITIZE=address,undefined (or thread) needs its own BUILD.
WERROR ?=
SANITIZE ?=
# How long `make fuzz` gives each parser, and `make soak` its mix of requests.
FUZZ_SECONDS ?= 120
SOAK_SECONDS ?= 120
# What `make steps` draws: a world's query, then perhaps a depth, then perhaps X and Y in metres.
STEPS ?= algorithm=continents&seed=7

LIBRARIES := libmicrohttpd jansson egl opengl libpng zlib libisal libxxhash libsodium libarchive sqlite3 \
	kissfft-float libwebp libprotobuf-c
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla \
	-Wno-missing-field-initializers $(if $(WERROR),-Werror)
SANITIZER := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all)

# These come last so that no CFLAGS can change a world: nothing is fused or reordered.
EXACT_MATH := -fno-fast-math -ffp-contract=off -fno-math-errno -fno-trapping-math

# pkg-config runs on first use, which is after `setup` has installed it.
once = $(eval $1 := $$(shell $2))$($1)
LIBRARY_CFLAGS = $(call once,LIBRARY_CFLAGS,pkg-config --cflags $(LIBRARIES))
LIBRARY_LIBS = $(call once,LIBRARY_LIBS,pkg-config --libs $(LIBRARIES))
SOURCE_FLAGS = -std=c11 -D_GNU_SOURCE -Isrc -isystem $(BUILD)/generated $(patsubst -I%,-isystem %,$(LIBRARY_CFLAGS))
COMPILE = $(CC) $(SOURCE_FLAGS) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) $(SANITIZER) $(EXACT_MATH) \
	-pthread -MMD -MP
LINK_FLAGS = $(CFLAGS) $(SANITIZER) $(LDFLAGS) -pthread
LIBS = $(LIBRARY_LIBS) -lunistring -lm

LEVELS := baseline $(if $(filter x86_64-%,$(shell $(CC) -dumpmachine 2>/dev/null || uname -m)-),avx2 avx512)
LEVEL_FLAGS_avx2 := -mavx2
LEVEL_FLAGS_avx512 := -mavx512f -mavx512dq -mavx512bw -mavx512vl -mprefer-vector-width=512

SOURCES := $(sort $(shell find src -name '*.c'))
KERNELS := $(filter %_simd.c,$(SOURCES))
SHADERS := $(sort $(wildcard shaders/*.glsl shaders/*/*.glsl))
EMBEDDED := $(SHADERS) config/terraind.json src/routes/topographic.json
PROTOBUF := $(BUILD)/generated/vector_tile.pb-c
OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out src/main.c $(KERNELS),$(SOURCES))) \
	$(foreach level,$(LEVELS),$(KERNELS:%.c=$(BUILD)/%.$(level).o)) \
	$(EMBEDDED:%=$(BUILD)/%.o) $(PROTOBUF).o
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/unit/test_*.c)))
FAULTS := $(patsubst %.c,$(BUILD)/%.so,$(wildcard tests/faults/*.c))
FUZZERS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/fuzz/*.c)))

# With `setup` among the goals, everything else waits for it, even under -j.
READY := $(filter setup,$(MAKECMDGOALS))

.PHONY: all setup run test check-gpu check-zink check-blender bench bench-costs fuzz fuzzers soak lint format install \
	uninstall dist deb check-deb docs gallery steps clean FORCE
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/terraind $(BUILD)/terraind.1

include src/viewer/viewer.mk
test: $(NPM_TOOLS) $(if $(SANITIZE),,test-browser)
lint: lint-viewer

setup:
	@tools/setup $(if $(filter-out setup all run install,$(MAKECMDGOALS)),all,$(if $(filter-out setup,$(MAKECMDGOALS)),build,all))

run: $(BUILD)/terraind
	$<

$(BUILD)/terraind: $(BUILD)/src/main.o $(OBJECTS)
	@echo "LINK $@"
	@$(CC) $(LINK_FLAGS) -o $@ $^ $(LIBS)

# Changes whenever the compiler, its flags or the list of files does, and so rebuilds everything.
$(BUILD)/recipe: FORCE | $(READY)
	@mkdir -p $(@D)
	@echo '$(COMPILE) $(LDFLAGS) $(LIBS) $(SOURCES) $(SHADERS)' > $@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

$(BUILD)/%.o: %.c Makefile $(BUILD)/recipe
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(COMPILE) -c -o $@ $<

define KERNEL_RULE
$(BUILD)/%.$1.o: %.c Makefile $(BUILD)/recipe
	@mkdir -p $$(@D)
	@echo "CC $$< ($1)"
	@$$(COMPILE) -O3 $(LEVEL_FLAGS_$1) -DSIMD_TARGET=$1 -c -o $$@ $$<
endef
$(foreach level,$(LEVELS),$(eval $(call KERNEL_RULE,$(level))))

# shaders/styles/outline.glsl becomes the string shaders_styles_outline_glsl.
$(EMBEDDED:%=$(BUILD)/%.o): $(BUILD)/%.o: % tools/embed $(BUILD)/recipe
	@mkdir -p $(@D)
	@tools/embed $< | $(CC) -x c -c -o $@ -

$(PROTOBUF).c: src/encode/vector_tile.proto | $(READY)
	@mkdir -p $(@D)
	@protoc-c --proto_path=$(<D) --c_out=$(@D) $<

$(PROTOBUF).o: $(PROTOBUF).c $(BUILD)/recipe
	@$(COMPILE) -c -o $@ $<

$(BUILD)/src/encode/mvt.o $(BUILD)/src/encode/mvt.c.tidy: $(PROTOBUF).c

$(BUILD)/tests/unit/%: $(BUILD)/tests/unit/%.o $(OBJECTS)
	@$(CC) $(LINK_FLAGS) -o $@ $^ $(LIBS) -lcmocka

# Preloaded into the daemon. -O2 makes tail calls, so a sanitizer still sees who allocates.
$(BUILD)/tests/faults/%.so: tests/faults/%.c tests/faults/switches.h $(BUILD)/recipe
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(SOURCE_FLAGS) $(WARNINGS) -O2 -g -fPIC -shared -o $@ $<

PYTEST = TERRAIND=$(abspath $(BUILD)/terraind) $(PYTHON) -B -m pytest

# It has one thread, and would take the thread sanitizer many minutes.
ONE_THREADED := $(if $(findstring thread,$(SANITIZE)),%/test_eroded)

test: $(BUILD)/terraind $(UNIT_TESTS) $(FAULTS)
	@set -e; for test in $(filter-out $(ONE_THREADED),$(UNIT_TESTS)); do $$test; done
	$(PYTEST) $(if $(SANITIZE),-m 'not survey') $(PYTEST_FLAGS) tests/api

check-gpu: $(BUILD)/terraind $(FAULTS)
	$< get --device gpu '/v1/image?width=2' -o /dev/null
	$(PYTEST) -s --gpu -m 'picture or gpu' tests/api

check-zink: $(BUILD)/terraind $(FAULTS)
	$(PYTEST) $(PYTEST_FLAGS) --zink -m picture tests/api

# It needs Debian's blender, which `setup` does not install. Blender takes its Python from the PATH.
check-blender: $(BUILD)/terraind
	$< get '/v1/kit.zip?engine=blender&preset=level' -o $(BUILD)/kit.zip
	unzip -qo $(BUILD)/kit.zip -d $(BUILD)/kit
	PATH=$(dir $(PYTHON)):$$PATH blender --background --python-exit-code 1 \
		--python tests/blender/check_kit.py -- $(BUILD)/kit | grep -v '^Fra:'
	test $(BUILD)/kit/render.png -nt $(BUILD)/kit.zip

$(BUILD)/tests/bench/kernels $(BUILD)/tests/steps/draw: %: %.o $(OBJECTS)
	@$(CC) $(LINK_FLAGS) -o $@ $^ $(LIBS)

$(BUILD)/tests/bench/yardstick: tests/bench/yardstick.cpp $(BUILD)/recipe
	@mkdir -p $(@D)
	$(CXX) -O2 -o $@ $< -lnoise

bench: $(BUILD)/terraind $(BUILD)/tests/bench/kernels $(BUILD)/tests/bench/yardstick
	PYTHONPATH=tests $(PYTHON) -B tests/bench/bench.py $(BUILD) $(BENCH_FLAGS)

bench-costs: $(BUILD)/terraind
	PYTHONPATH=tests $(PYTHON) -B tests/bench/costs.py $(BUILD)

steps: $(BUILD)/tests/steps/draw
	@rm -rf $(BUILD)/steps && mkdir $(BUILD)/steps
	@$< $(BUILD)/steps $(foreach word,$(STEPS),'$(word)')

$(BUILD)/tests/fuzz/%: $(BUILD)/tests/fuzz/%.o $(OBJECTS)
	@$(CC) $(LINK_FLAGS) -fsanitize=fuzzer -o $@ $^ $(LIBS)

fuzzers: $(FUZZERS)

# libFuzzer is clang's, and needs a build of its own.
fuzz: $(BUILD)/terraind
	@$(MAKE) --no-print-directory fuzzers BUILD=$(BUILD)/fuzz CC=clang CFLAGS='-O1 -g' WERROR= \
		SANITIZE=fuzzer-no-link,address,undefined
	tools/fuzz $< $(BUILD)/fuzz $(FUZZ_SECONDS)

soak: $(BUILD)/terraind
	TERRAIND=$(abspath $<) PYTHONPATH=tests $(PYTHON) -B tests/soak/soak.py $(SOAK_SECONDS)

C_FILES = $(sort $(shell find src tests -name '*.[ch]' -o -name '*.cpp'))
BLACK = $(PYTHON) -m black --quiet --line-length 100 --skip-magic-trailing-comma tests docs
TIDIED = $(patsubst %,$(BUILD)/%.tidy,$(filter %.c,$(C_FILES)))

$(BUILD)/%.tidy: % .clang-tidy $(filter %.h,$(C_FILES)) | $(READY)
	@mkdir -p $(@D)
	@echo "TIDY $<"
	@clang-tidy --quiet $< -- $(SOURCE_FLAGS) -fno-caret-diagnostics
	@touch $@

lint: $(TIDIED) $(OBJECTS)
	@clang-format --dry-run --Werror $(C_FILES)
	$(BLACK) --check
	$(PYTHON) -m flake8 tests docs
	$(PYTHON) -m mypy --strict --cache-dir $(BUILD)/mypy-docs docs
	shellcheck tools/* .ci/run
	tools/check-shaders
	tools/check-includes
	@tools/check-circles $(OBJECTS)

format: | $(READY)
	@clang-format -i $(C_FILES)
	@$(BLACK)

$(BUILD)/terraind.1: $(BUILD)/terraind
	@$< --manual > $@

install: $(BUILD)/terraind $(BUILD)/terraind.1
	install -D -m 755 $< '$(DESTDIR)$(PREFIX)/bin/terraind'
	install -D -m 644 -t '$(DESTDIR)$(PREFIX)/share/man/man1' $<.1
	install -D -m 644 -t '$(DESTDIR)$(PREFIX)/share/terraind' config/terraind.json

uninstall:
	rm -f '$(DESTDIR)$(PREFIX)/bin/terraind' '$(DESTDIR)$(PREFIX)/share/terraind/terraind.json' \
		'$(DESTDIR)$(PREFIX)/share/man/man1/terraind.1'

VERSION = $(shell sed -n 's/.*TERRAIND_VERSION "\(.*\)"/\1/p' src/base/version.h)

dist:
	@mkdir -p $(BUILD)
	git archive --prefix=terraind-$(VERSION)/ -o $(BUILD)/terraind-$(VERSION).tar.gz HEAD

deb: $(BUILD)/terraind $(BUILD)/terraind.1
	tools/make-deb $(BUILD) $(VERSION)

check-deb: deb
	tools/check-deb $(BUILD)/terraind_$(VERSION)_*.deb

docs: $(BUILD)/terraind
	$(PYTHON) -B docs/make_parameters.py $< > $(BUILD)/parameters.md
	@cp $(BUILD)/parameters.md docs/parameters.md

gallery: $(BUILD)/terraind
	$(PYTHON) -B docs/make_gallery.py $< docs/pictures

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/src $(BUILD)/tests -name '*.d' 2>/dev/null)
