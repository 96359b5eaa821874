# The viewer's part of the build, and all else that needs Node.js. The Makefile includes it once
# OBJECTS and READY are set, and before any rule uses them.

NPM_CI := npm ci --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error

# The binary needs MapLibre alone, so that goes in the build folder. The linters and the test
# tools go in node_modules, and only for the targets that use them.
NPM_RUNTIME := $(BUILD)/npm/installed
NPM_TOOLS := node_modules/.installed

$(NPM_RUNTIME): package.json package-lock.json .npmrc | $(READY)
	@mkdir -p $(@D)
	@cp $^ $(@D)
	cd $(@D) && $(NPM_CI) --omit=dev
	@cp $(@D)/node_modules/maplibre-gl/LICENSE.txt $(@D)/maplibre-gl-license.txt
	@touch $@

$(NPM_TOOLS): package.json package-lock.json | $(READY)
	$(NPM_CI) --include=dev
	@touch $@

VIEWER_FILES := $(sort $(wildcard $(addprefix src/viewer/*.,html css js svg)))
MAPLIBRE_FILES := $(BUILD)/npm/maplibre-gl-license.txt \
	$(addprefix $(BUILD)/npm/node_modules/maplibre-gl/dist/maplibre-gl,.mjs -worker.mjs .css)
OBJECTS += $(BUILD)/viewer-files.o

# The folder is a prerequisite so that removing a file counts as a change.
$(BUILD)/viewer-files.o: $(VIEWER_FILES) src/viewer src/viewer/files.h src/viewer/viewer.mk \
		tools/embed-viewer $(NPM_RUNTIME) $(BUILD)/recipe
	@echo "EMBED src/viewer"
	@tools/embed-viewer $(VIEWER_FILES) $(MAPLIBRE_FILES) > $(@:.o=.c)
	@$(CC) -Isrc -c -o $@ $(@:.o=.c)

.PHONY: lint-viewer test-browser

lint-viewer: $(NPM_TOOLS)
	node_modules/.bin/tsc --project src/viewer
	node_modules/.bin/eslint --max-warnings 0 eslint.config.js src/viewer tests/browser tests/client

test-browser: $(BUILD)/terraind $(NPM_TOOLS)
	TERRAIND=$(abspath $<) node --test --test-concurrency=1 --test-reporter=spec \
		tests/browser/*.test.js
