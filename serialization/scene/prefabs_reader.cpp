#include "serialization/scene/prefabs_reader.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/scene/references.h"
#include "core/scene/scene_folder.h"
#include "serialization/json/comment_tree.h"
#include "serialization/json/property_reader.h"
#include "serialization/scene/scene_paths.h"

#include <algorithm>
#include <set>

namespace fw {
namespace {

void readPrefabObjects(const ValueReader& in, const JsonNode& array, const Registry& registry, Prefab& prefab,
                       ListOrigin& origin) {
    if (array.size > limits::objects) {
        in.fail(array.offset, "it has more objects than the limit of " + countText(limits::objects));
        return;
    }
    ListReader list(in, registry, prefab.objects, origin);
    list.reserve(array.size);
    for (const JsonNode& node : array) {
        list.add(node);
    }
    list.finishPrefab(array.offset);
}

/// Makes the paths that are written in a prefab file start at the scene.
FilePathRewrite pathsFromPrefabFile(const ParsedScene& parsed, const FilePath& file) {
    const std::filesystem::path& folder = parsed.scene.folder;
    if (parsed.readFile && folder.empty()) {
        return [start = pathFromUtf8(file.path).parent_path()](std::string& path) {
            path = start.empty() ? path : pathToUtf8((start / pathFromUtf8(path)).lexically_normal());
        };
    }
    return [rebaser = PathRebaser(folderOfFile(folder / pathFromUtf8(file.path)), folder / ".")](std::string& path) {
        path = rebaser.apply(path);
    };
}

class PrefabFilesReader {
public:
    PrefabFilesReader(ParsedScene& parsed, const Registry& registry) : parsed_(parsed), registry_(registry) {}

    void read() {
        for (const Prefab& prefab : parsed_.scene.prefabs) {
            names_.insert(prefab.name);
        }
        for (const auto& [index, offset] : parsed_.pathOffsets) {
            report(readFile(parsed_.scene.prefabs[index], parsed_.prefabs[index], offset));
            // Each name is taken once, so files that list each other come to an end.
            for (; !waiting_.empty(); waiting_.pop_front()) {
                bring(waiting_.front());
            }
        }
        reportUnreadable();
    }

private:
    using Diagnostics = std::vector<Diagnostic>;

    struct Listed {
        Prefab prefab;
        ListOrigin origin;
        std::optional<std::size_t> pathOffset;
    };

    static bool isError(const Diagnostic& found) { return found.severity == Severity::Error; }

    void report(Diagnostics diagnostics) {
        for (Diagnostic& found : diagnostics) {
            parsed_.diagnostics.add(std::move(found));
        }
    }

    Result<TextSource> readText(const Prefab& prefab, const TextSource& lister, std::size_t offset) {
        const auto refusal = [&](const std::string& why) {
            return lister.at(offset, Subject{prefab.name}.prefix() + why);
        };
        // One file can be named any number of times, so they share the limit.
        if (fileBytes_ <= limits::sceneFileBytes) {
            auto bytes =
                parsed_.readFile ? parsed_.readFile(prefab.file) : SceneFolder(parsed_.scene).readPrefab(prefab.file);
            if (!bytes) {
                return refusal(bytes.error().text());
            }
            if (fileBytes_ += bytes->size(); fileBytes_ <= limits::sceneFileBytes) {
                return TextSource::decode(
                    std::move(*bytes), nameBeside(parsed_.sources.front().name(), parsed_.scene.folder, prefab.file));
            }
        }
        return refusal("together, the prefab files are larger than the limit of " +
                       countText(limits::sceneFileBytes >> 20U) + " MiB");
    }

    /// `origin` comes with the text that names the file at `offset`.
    Diagnostics readFile(Prefab& prefab, ListOrigin& origin, std::size_t offset) {
        auto text = readText(prefab, *origin.source, offset);
        if (!text) {
            return {text.error()};
        }
        ParsedScene own;
        own.diagnostics = DiagnosticList(parsed_.diagnostics.detail());
        readPrefabContent(std::move(*text), registry_, own);
        origin = {&parsed_.sources.emplace_back(std::move(own.sources.front())), std::move(own.objects.offsets)};
        prefab.objects = std::move(own.scene.objects);
        CommentTree comments = treeOf(own.scene.comments);
        takeListed(own, prefab.file, *origin.source, comments.take("prefabs"));
        prefab.contentComments = commentsFrom(std::move(comments));
        return own.diagnostics.take();
    }

    void takeListed(ParsedScene& own, const FilePath& file, const TextSource& source, const Comments& comments) {
        for (std::size_t index = 0; index < own.prefabs.size(); ++index) {
            if (!names_.insert(own.scene.prefabs[index].name).second) {
                continue;
            }
            Listed& listed = waiting_.emplace_back(
                Listed{std::move(own.scene.prefabs[index]), {&source, std::move(own.prefabs[index].offsets)}, {}});
            listed.prefab.broughtBy = file;
            if (const auto path = own.pathOffsets.find(index); path != own.pathOffsets.end()) {
                listed.pathOffset = path->second;
                pathsFromPrefabFile(parsed_, file)(listed.prefab.file.path);
            } else {
                CommentTree content;
                content.put("objects", commentsFrom(treeOf(commentsAt(comments, listed.prefab.name)).takeInner()));
                listed.prefab.contentComments = commentsFrom(std::move(content));
            }
        }
    }

    void bring(Listed& listed) {
        Diagnostics found =
            listed.pathOffset ? readFile(listed.prefab, listed.origin, *listed.pathOffset) : Diagnostics();
        if (std::ranges::any_of(found, isError)) {
            unreadable_.emplace(listed.prefab.name, std::move(found));
            return;
        }
        report(std::move(found));
        parsed_.scene.prefabs.push_back(std::move(listed.prefab));
        parsed_.prefabs.push_back(std::move(listed.origin));
    }

    /// The scene did not ask for these, so they keep it from loading only if something is an instance of them.
    void reportUnreadable() {
        const auto reportInstances = [this](const ObjectList& objects) {
            for (auto object = objects.begin(); object != objects.end() && !unreadable_.empty(); ++object) {
                if (auto needed = unreadable_.extract(object->prefab)) {
                    report(std::move(needed.mapped()));
                }
            }
        };
        for (const Prefab& prefab : parsed_.scene.prefabs) {
            reportInstances(prefab.objects);
        }
        reportInstances(parsed_.scene.objects);
        for (const auto& [name, found] : unreadable_) {
            Diagnostic first = *std::ranges::find_if(found, isError);
            first.severity = Severity::Warning;
            first.message += " (the prefab " + inQuotes(name) + " is left out)";
            parsed_.diagnostics.add(std::move(first));
        }
    }

    ParsedScene& parsed_;
    const Registry& registry_;
    std::set<std::string> names_;
    std::deque<Listed> waiting_;
    std::map<std::string, Diagnostics> unreadable_;
    std::size_t fileBytes_ = 0;
};

} // namespace

bool isPrefabList(const JsonNode& prefabs) {
    for (const JsonNode& entry : prefabs) {
        const bool fits = entry.isString() ? !entry.text.empty() : entry.isArray() && entry.element(0).isObject();
        if (!fits || !idFault(entry.key).empty()) {
            return false;
        }
    }
    return prefabs.isObject();
}

void readPrefabList(const JsonNode& prefabs, const Registry& registry, ParsedScene& parsed) {
    const TextSource& source = parsed.sources.front();
    const ValueReader whole(source, parsed.diagnostics);
    if (!whole.expectObject(prefabs, "an object with a list of objects for each prefab")) {
        return;
    }
    for (const JsonNode& entry : prefabs) {
        if (const std::string_view fault = idFault(entry.key); !fault.empty()) {
            whole.fail(entry.keyOffset, "the prefab name " + inQuotes(entry.key) + " " + std::string(fault));
        }
        Prefab& prefab = parsed.scene.prefabs.emplace_back();
        prefab.name = entry.key;
        ListOrigin& origin = parsed.prefabs.emplace_back(ListOrigin{&source, {}});
        const ValueReader in(source, parsed.diagnostics, {entry.key});
        if (entry.isArray()) {
            readPrefabObjects(in, entry, registry, prefab, origin);
        } else if (entry.isString()) {
            if (readPath(in, entry, prefab.file)) {
                parsed.pathOffsets.emplace(parsed.prefabs.size() - 1, entry.offset);
            }
        } else if (entry.size == 2 && entry["file"] && entry["objects"].isArray()) {
            readPath(in, entry["file"], prefab.file);
            readPrefabObjects(in, entry["objects"], registry, prefab, origin);
        } else {
            in.expected(entry, "an array of objects, or the path of a prefab file");
        }
    }
}

void readPrefabFiles(ParsedScene& parsed, const Registry& registry) {
    if (!parsed.pathOffsets.empty()) {
        PrefabFilesReader(parsed, registry).read();
    }
}

void rebasePrefabFiles(ParsedScene& parsed) {
    for (std::size_t index = 0; index < parsed.prefabs.size(); ++index) {
        Prefab& prefab = parsed.scene.prefabs[index];
        if (parsed.prefabs[index].source != &parsed.sources.front()) {
            const auto rebase = pathsFromPrefabFile(parsed, prefab.file.path.empty() ? prefab.broughtBy : prefab.file);
            for (SceneObject& object : prefab.objects) {
                rewriteFilePaths(object, rebase);
            }
        }
    }
}

} // namespace fw
