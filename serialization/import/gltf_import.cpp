#include "core/assets/glb.h"
#include "core/assets/gltf_extensions.h"
#include "core/assets/model.h"
#include "core/base/text.h"
#include "core/components/mesh.h"
#include "serialization/import/gltf_values.h"
#include "serialization/import/importers.h"
#include "serialization/import/source_file.h"

namespace fw {

namespace {

using NodeList = std::vector<const JsonNode*>;

NodeList elementsOf(const JsonNode& list) {
    NodeList elements;
    for (const JsonNode& element : list) {
        elements.push_back(&element);
    }
    return elements;
}

/// For each node, whether it or a descendant has a camera. Numbers that are wrong are passed over.
std::vector<bool> nodesAboveCameras(const NodeList& nodes) {
    std::vector<std::size_t> parents(nodes.size(), nodes.size());
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        for (const JsonNode& number : (*nodes[index])["children"]) {
            if (const auto child = static_cast<std::size_t>(number.integer().value_or(-1)); child < nodes.size()) {
                parents[child] = index;
            }
        }
    }
    std::vector<bool> above(nodes.size());
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        for (std::size_t at = index; (*nodes[index])["camera"] && at < nodes.size() && !above[at]; at = parents[at]) {
            above[at] = true;
        }
    }
    return above;
}

class GltfImporter {
public:
    GltfImporter(const SourceFile& source, const std::filesystem::path& file, const std::filesystem::path& destination)
        : source_(source), root_(source.root()), file_(file), draft_(destination), path_(draft_.pathTo(file)),
          nodes_(elementsOf(root_["nodes"])), meshes_(elementsOf(root_["meshes"])),
          cameras_(elementsOf(root_["cameras"])),
          lights_(elementsOf(root_["extensions"]["KHR_lights_punctual"]["lights"])),
          aboveCameras_(nodesAboveCameras(nodes_)), visited_(nodes_.size()) {}

    Result<ImportedScene> run() {
        if (const JsonNode& least = root_["asset"]["minVersion"]; least.stringOr("2.0") != "2.0") {
            draft_.warn(source_.errorAt(least, "it needs glTF " + inQuotes(least.text) + ", but is read as 2.0"));
        }
        if (const auto queued = queueRoots(); !queued) {
            return queued.error();
        }
        while (!waiting_.empty()) {
            const Visit visit = std::move(waiting_.back());
            waiting_.pop_back();
            if (const auto added = addNode(visit); !added) {
                return added.error();
            }
        }
        if (const auto attached = attachMeshes(); !attached) {
            return attached.error();
        }
        reportExtensions(root_, pathToUtf8(file_), draft_);
        draft_.count("Animations left out", root_["animations"].size);
        draft_.count("Other scenes of the file left out", std::max(root_["scenes"].size, 1U) - 1);
        draft_.count("Nodes outside the scene left out", std::count(visited_.begin(), visited_.end(), false));
        draft_.count("Materials reduced to their base colour and texture", root_["materials"].size);
        return draft_.finish("glTF file", pathToUtf8(file_.stem()), file_);
    }

private:
    struct Visit {
        std::size_t node;
        ObjectId parent;
        DMat4 parentMatrix;
        bool hiddenAbove = false; ///< By an ancestor that had to stay enabled.
    };
    struct MeshUse {
        std::size_t object;
        std::size_t node;
        std::size_t mesh;
        DMat4 matrix;
        bool hidden;
    };

    Result<std::size_t> indexIn(const JsonNode& number, const NodeList& list, const std::string& kind) const {
        const auto index = number.integer();
        if (!index) {
            return source_.expected("the number of a " + kind, number, root_);
        }
        if (static_cast<std::uint64_t>(*index) >= list.size()) {
            return source_.errorAt(number, kind + " " + std::to_string(*index) + " does not exist");
        }
        return static_cast<std::size_t>(*index);
    }

    Result<void> queue(const JsonNode& numbers, const ObjectId& parent, const DMat4& matrix, bool hidden = false) {
        const std::size_t before = waiting_.size();
        for (const JsonNode& number : numbers) {
            const auto node = indexIn(number, nodes_, "node");
            if (!node) {
                return node.error();
            }
            if (visited_[*node]) {
                return source_.errorAt(number,
                                       "node " + std::to_string(*node) + " has two parents, or is its own ancestor");
            }
            visited_[*node] = true;
            waiting_.push_back({*node, parent, matrix, hidden});
        }
        std::reverse(waiting_.begin() + static_cast<std::ptrdiff_t>(before), waiting_.end());
        return {};
    }

    Result<void> queueRoots() {
        const NodeList scenes = elementsOf(root_["scenes"]);
        if (!scenes.empty()) {
            const auto scene = root_["scene"] ? indexIn(root_["scene"], scenes, "scene") : std::size_t{0};
            return scene ? queue((*scenes[*scene])["nodes"], {}, DMat4(1)) : scene.error();
        }
        // A file without scenes is a library, and all of it is of interest.
        std::vector<bool> isChild(nodes_.size());
        for (const JsonNode* node : nodes_) {
            for (const JsonNode& child : (*node)["children"]) {
                const auto index = indexIn(child, nodes_, "node");
                if (!index) {
                    return index.error();
                }
                isChild[*index] = true;
            }
        }
        for (std::size_t node = nodes_.size(); node-- > 0;) {
            if (!isChild[node]) {
                visited_[node] = true;
                waiting_.push_back({node, {}, DMat4(1)});
            }
        }
        return {};
    }

    Result<void> addNode(const Visit& visit) {
        const JsonNode& node = *nodes_[visit.node];
        for (const auto& checked :
             {source_.checkNumbers(node, {"translation", "scale"}, 3), source_.checkNumbers(node, {"rotation"}, 4),
              source_.checkNumbers(node, {"matrix"}, 16), source_.checkLists(node, {"children"})}) {
            if (!checked) {
                return checked;
            }
        }
        SceneObject& object = draft_.scene.objects.emplace_back();
        object.name = node["name"].stringOr("");
        object.id = ids_.from(object.name.empty() ? "node" + std::to_string(visit.node) : object.name);
        object.parent = visit.parent;
        // Visibility does not affect cameras. So above one, only the node's own mesh and light are switched off.
        const bool visible = !visit.hiddenAbove && node["extensions"]["KHR_node_visibility"]["visible"].boolOr(true);
        object.enabled = visible || aboveCameras_[visit.node];
        const bool hidden = !visible && object.enabled;
        object.transform = transformOfNode(node, draft_);
        draft_.count("Nodes' own morph weights left out", node["weights"] ? 1 : 0);
        draft_.count("Nodes' extras left out", node["extras"] ? 1 : 0);
        draft_.count("GPU-instanced meshes shown once", node["extensions"]["EXT_mesh_gpu_instancing"] ? 1 : 0);

        const DMat4 matrix = visit.parentMatrix * toMatrix(object.transform);
        const ObjectId id = object.id;
        const auto attached = addAttachments(object, visit.node, matrix, hidden);
        return attached ? queue(node["children"], id, matrix, hidden) : attached;
    }

    /// It may add an object, after which `object` is no longer valid.
    Result<void> addAttachments(SceneObject& object, std::size_t index, const DMat4& matrix, bool hidden) {
        const JsonNode& node = *nodes_[index];
        if (const JsonNode& number = node["mesh"]) {
            const auto mesh = indexIn(number, meshes_, "mesh");
            if (!mesh) {
                return mesh.error();
            }
            meshUses_.push_back({draft_.scene.objects.size() - 1, index, *mesh, matrix, hidden});
        }
        if (const JsonNode& number = node["camera"]) {
            const auto camera = indexIn(number, cameras_, "camera");
            if (!camera) {
                return camera.error();
            }
            draft_.add(object, cameraFromGltf(*cameras_[*camera], draft_));
        }
        if (const JsonNode& number = node["extensions"]["KHR_lights_punctual"]["light"]) {
            const auto light = indexIn(number, lights_, "light");
            if (!light) {
                return light.error();
            }
            SceneObject& holder = hidden ? addChild(object.id, "-light") : object;
            holder.enabled = holder.enabled && !hidden;
            draft_.add(holder, lightFromGltf(*lights_[*light], draft_));
        }
        return {};
    }

    SceneObject& addChild(ObjectId parent, const char* suffix) {
        SceneObject& child = draft_.scene.objects.emplace_back();
        child.id = ids_.from(parent + suffix);
        child.parent = std::move(parent);
        return child;
    }

    /// The layout is still worth having if the geometry is compressed or in a missing file. Damage is an error.
    Result<void> openModel() {
        bool unavailable = false;
        for (const JsonNode& extension : root_["extensionsRequired"]) {
            unavailable = unavailable || isCompressionExtension(extension.stringOr(""));
        }
        const auto read = [&](const FilePath& path) {
            auto bytes = readSourceBytes(pathFromUtf8(path.path));
            unavailable = unavailable || !bytes;
            return bytes;
        };
        auto opened = ModelFile::open({pathToUtf8(file_)}, read);
        if (opened) {
            for (const Diagnostic& warning : opened->warnings()) {
                draft_.warn(warning);
            }
            model_ = std::move(*opened);
        } else if (unavailable) {
            draft_.warn(failure(opened.error().message + "; placeholders are shown", opened.error().file));
        } else {
            return opened.error();
        }
        return {};
    }

    Result<void> attachMeshes() {
        if (auto opened = meshUses_.empty() ? Result<void>() : openModel(); !opened) {
            return opened;
        }
        std::map<std::size_t, bool> hasTriangles;
        for (const MeshUse& use : meshUses_) {
            const auto [known, isNew] = hasTriangles.try_emplace(use.mesh, true);
            if (isNew && model_) {
                const auto checked = model_->hasTriangles(static_cast<int>(use.mesh));
                if (!checked) {
                    return checked.error();
                }
                known->second = *checked;
                if (*checked) {
                    reportMeshLosses(*meshes_[use.mesh], draft_);
                }
            }
            if (known->second) {
                attachMesh(use);
            } else {
                draft_.count("Meshes of points or lines left out");
            }
        }
        return {};
    }

    void attachMesh(const MeshUse& use) {
        SceneObject* object = &draft_.scene.objects[use.object];
        if (const auto skin = model_ ? model_->skinPlacement(static_cast<int>(use.node)) : std::nullopt) {
            draft_.count("Skinned meshes shown in their bind pose");
            // Its joints place it, and not its node.
            const SceneTransform difference = draft_.rounded(decompose(glm::inverse(use.matrix) * DMat4(*skin)));
            if (glm::length(difference.position) + glm::length(difference.rotation) +
                    glm::length(difference.scale - 1.0) >
                1e-3) {
                object = &addChild(object->id, "-skin");
                object->transform = difference;
            }
        }
        Mesh mesh;
        mesh.file = path_;
        mesh.part = static_cast<int>(use.mesh);
        mesh.visible = !use.hidden;
        draft_.add(*object, mesh);
    }

    const SourceFile& source_;
    const JsonNode& root_;
    const std::filesystem::path& file_;
    Draft draft_;
    FilePath path_;
    IdMaker ids_;
    NodeList nodes_;
    NodeList meshes_;
    NodeList cameras_;
    NodeList lights_;
    std::vector<bool> aboveCameras_;
    std::vector<bool> visited_;
    std::vector<Visit> waiting_;
    std::vector<MeshUse> meshUses_;
    std::optional<ModelFile> model_;
};

Result<std::unique_ptr<SourceFile>> readGltfJson(const std::filesystem::path& file) {
    const auto bytes = readSourceBytes(file);
    const auto chunks = bytes ? splitGltf(*bytes) : bytes.error();
    if (!chunks) {
        return failure(chunks.error().message, pathToUtf8(file));
    }
    // Some exporters pad the chunk with zeros instead of spaces.
    const std::size_t length = isGlb(*bytes) ? chunks->json.find_last_not_of('\0') + 1 : bytes->size();
    return SourceFile::parse(std::string(chunks->json.substr(0, length)), pathToUtf8(file));
}

} // namespace

Result<ImportedScene> importGltf(const std::filesystem::path& file, const std::filesystem::path& destination) {
    const auto read = readGltfJson(file);
    if (!read) {
        return read.error();
    }
    const SourceFile& source = **read;
    if (const JsonNode& version = source.root()["asset"]["version"]; !version.stringOr("").starts_with("2.")) {
        return source.expected("glTF's \"asset\" with \"version\" 2.0", version, source.root());
    }
    if (const auto lists = source.checkLists(source.root(), {"scenes", "nodes", "meshes", "cameras"}); !lists) {
        return lists.error();
    }
    return GltfImporter(source, file, destination).run();
}

} // namespace fw
