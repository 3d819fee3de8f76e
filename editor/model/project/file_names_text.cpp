#include "core/assets/glb.h"
#include "core/base/encoding.h"
#include "core/scene/script_data.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/project/file_names.h"
#include "serialization/json/json_document.h"
#include "serialization/json/json_text.h"

#include <framewalk/registry.h>

#include <QStringEncoder>
#include <QUrl>
#include <map>

namespace fw {
namespace {

/// Walks the JSON and not the loaded scene, so that it also serves a file whose prefabs are missing.
class JsonNames {
public:
    JsonNames(std::string_view text, const Registry& registry, const NameRewrite& rewrite)
        : text_(text), registry_(registry), rewrite_(rewrite) {}

    [[nodiscard]] std::string rewritten(const JsonNode& root, ProjectFileKind kind) {
        if (kind == ProjectFileKind::Model) {
            model(root);
        } else if (kind == ProjectFileKind::Other) {
            path(root["start"], NameKind::ProjectPath);
        } else {
            scene(root);
        }
        std::string edited;
        std::size_t copied = 0;
        for (const auto& [range, quoted] : edits_) {
            edited.append(text_.substr(copied, range.first - copied)).append(quoted);
            copied = range.second;
        }
        return edited.append(text_.substr(copied));
    }

private:
    void change(const JsonNode& node, const std::function<void(std::string&)>& edit) {
        if (!node.isString() || node.text.empty()) {
            return;
        }
        std::string value(node.text);
        edit(value);
        if (value == node.text) {
            return;
        }
        std::size_t end = node.offset + 1;
        while (text_[end] != '"') {
            end += text_[end] == '\\' ? 2 : 1;
        }
        appendJsonString(edits_[{node.offset, end + 1}], value);
    }

    void rewritePath(NameKind kind, std::string& path) const {
        std::string read = path;
        std::ranges::replace(read, '\\', '/');
        std::string after = read;
        rewrite_(kind, after);
        path = after == read ? path : after;
    }

    void path(const JsonNode& node, NameKind kind = NameKind::Path) {
        change(node, [&](std::string& value) { rewritePath(kind, value); });
    }

    void uri(const JsonNode& node) {
        if (!node.isString() || node.text.starts_with("data:") || node.text.find("://") != std::string_view::npos) {
            return;
        }
        change(node, [&](std::string& value) {
            const std::string before = QByteArray::fromPercentEncoding(QByteArray::fromStdString(value)).toStdString();
            std::string after = before;
            rewritePath(NameKind::Path, after);
            value = after == before ? value : QUrl::toPercentEncoding(toQString(after), "/").toStdString();
        });
    }

    void texts(const JsonNode& node) {
        change(node, [&](std::string& value) { rewrite_(NameKind::Text, value); });
        for (const JsonNode& part : node) {
            texts(part);
        }
    }

    void model(const JsonNode& root) {
        for (const std::string_view list : {"buffers", "images"}) {
            for (const JsonNode& item : root[list]) {
                uri(item["uri"]);
            }
        }
    }

    void scene(const JsonNode& root) {
        uri(root["$schema"]);
        objects(root["objects"]);
        for (const JsonNode& prefab : root["prefabs"]) {
            path(prefab.isObject() ? prefab["file"] : prefab);
            objects(prefab.isObject() ? prefab["objects"] : prefab);
        }
    }

    void objects(const JsonNode& list) {
        for (const JsonNode& object : list) {
            for (const JsonNode& component : object["components"]) {
                if (const ComponentType* type = registry_.find(component["type"].stringOr(""))) {
                    for (const JsonNode& value : component) {
                        property(*type, value.key, value);
                    }
                }
            }
            for (const JsonNode& overridden : object["overrides"]) {
                // Its component is in a prefab, perhaps of another file. Any type with that property tells its kind.
                for (const auto& type : registry_.types()) {
                    if (property(type, overridden["property"].stringOr(""), overridden["value"])) {
                        break;
                    }
                }
            }
        }
    }

    /// False unless the type has such a property, which can name files.
    bool property(const ComponentType& type, std::string_view name, const JsonNode& value) {
        const PropertyInfo* info = type.findProperty(name);
        const PropertyKind kind = info != nullptr ? info->kind : PropertyKind::Bool;
        if (kind == PropertyKind::File) {
            path(value);
        } else if (kind == PropertyKind::Rules) {
            for (const JsonNode& rule : value) {
                path(rule["scene"], NameKind::ProjectPath);
                texts(rule["value"]);
                texts(rule["properties"]);
            }
        } else if (type.name == scriptType && name == "source") {
            change(value, [&](std::string& source) { rewriteNamesInScript(source, rewrite_); });
        } else if (type.name == scriptType && name == "properties") {
            texts(value);
        } else {
            return false;
        }
        return true;
    }

    std::string_view text_;
    const Registry& registry_;
    const NameRewrite& rewrite_;
    std::map<std::pair<std::size_t, std::size_t>, std::string> edits_; ///< By the part of the text that it replaces.
};

std::string encodedLike(const std::string& bytes, const std::string& text) {
    const auto encoding = QStringConverter::encodingForData(bytes);
    if (!encoding) {
        return text;
    }
    QStringEncoder encode(*encoding, QStringEncoder::Flag::WriteBom);
    return QByteArray(encode(toQString(text))).toStdString();
}

} // namespace

bool mayNameFiles(const ProjectFile& file) {
    using enum ProjectFileKind;
    return file.kind == Other ? file.path == projectFileName : file.kind != Image && file.kind != Sound;
}

Result<std::string> withNamesRewritten(const std::string& bytes, const ProjectFile& file, const Registry& registry,
                                       const NameRewrite& rewrite) {
    if (file.kind == ProjectFileKind::Model && isGlb(bytes)) {
        const auto chunks = splitGltf(bytes);
        if (!chunks) {
            return failure(chunks.error().message, file.path);
        }
        // Some exporters pad it with zeros.
        const std::string json(chunks->json.substr(0, chunks->json.find('\0')));
        const auto after = withNamesRewritten(json, file, registry, rewrite);
        return !after ? after : *after == json ? bytes : joinGlb({*after, chunks->binary});
    }
    const auto text = decodeText(bytes, file.path);
    if (!text) {
        return text.error();
    }
    std::string after = *text;
    if (file.kind == ProjectFileKind::Script) {
        rewriteNamesInScript(after, rewrite);
    } else {
        TextSource source(*text, file.path);
        JsonDocument document;
        if (const auto parsed = document.parse(source); !parsed) {
            return parsed.error();
        }
        after = JsonNames(*text, registry, rewrite).rewritten(document.root(), file.kind);
    }
    return after == *text ? bytes : encodedLike(bytes, after);
}

} // namespace fw
