#include "serialization/json/json_document.h"
#include "serialization/merge/json_items.h"
#include "serialization/merge/merge_files.h"
#include "tests/fuzz/targets.h"

#include <framewalk/scene_file.h>

namespace fw::test {

/// An input is an array of the base, ours and theirs.
FuzzTarget mergeTarget() {
    const auto run = [registry = std::make_shared<Registry>(Registry::withBuiltIns())](const std::string& bytes) {
        TextSource source(bytes, {});
        JsonDocument document;
        const bool splits =
            bytes.find_first_of(std::string_view("\r\0\xEF", 3)) == std::string::npos && document.parse(source);
        const JsonItems parts = splitItems(splits ? firstValueIn(bytes) : "");
        if (parts.items.size() != 3) {
            return;
        }
        const TextVersions texts{parts.items[0].value, parts.items[1].value, parts.items[2].value};
        const MergedFile merged = mergeFiles(texts, *registry);
        const auto loads = [&](std::string_view text) {
            return static_cast<bool>(parseScene(std::string(text), *registry));
        };
        if (!merged.conflicts.empty() && merged.bytes.find("<<<<<<< ours") == std::string::npos) {
            reportFinding("a conflict is not marked");
        }
        if (merged.conflicts.empty() && merged.warning.empty() && loads(texts.ours) && loads(texts.theirs) &&
            !loads(merged.bytes)) {
            reportFinding("a clean merge does not load");
        }
    };
    const auto seeds = [] {
        std::vector<std::string> triples = sceneTarget().seeds();
        for (std::string& scene : triples) {
            scene = '[' + scene + "\n, " + scene + "\n, " + scene + "\n]";
        }
        return triples;
    };
    return {run, seeds};
}

} // namespace fw::test
