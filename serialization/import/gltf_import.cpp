#include "core/assets/gltf_extensions.h"
#include "core/assets/model.h"
#include "core/base/text.h"
#include "core/components/mesh.h"
#include "serialization/import/gltf_values.h"
#include "serialization/import/importers.h"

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
    GltfImporter(const SourceFile& source, Draft& draft)
        : source_(source), root_(source.root()), draft_(draft), path_(draft.pathTo(draft.sourcePath)),
          nodes_(elementsOf(root_["nodes"])), meshes_(elementsOf(root_["meshes"])),
          cameras_(elementsOf(root_["cameras"])),
          lights_(elementsOf(root_["extensions"]["KHR_lights_punctual"]["lights"])),
          aboveCameras_(nodesAboveCameras(nodes_)), visited_(nodes_.size()) {}

    Result<ImportedScene> run() {
        if (const JsonNode& least = root_["asset"]["minVersion"]; least.stringOr("2.0") != "2.0") {
            draft_.warn(source_.errorAt(least, "it needs glTF " + inQuotes(least.text) + ", but is read as 2.0"));
        }
        queueRoots();
        while (!waiting_.empty() && status_) {
            const Visit visit = std::move(waiting_.back());
            waiting_.pop_back();
            addNode(visit);
        }
        if (const auto attached = status_ ? attachMeshes() : status_; !attached) {
            return attached.error();
        }
        reportExtensions(root_, draft_);
        draft_.count("Animations left out", root_["animations"].size);
        draft_.count("Other scenes of the file left out", std::max(root_["scenes"].size, 1U) - 1);
        draft_.count("Nodes outside the scene left out", std::count(visited_.begin(), visited_.end(), false));
        draft_.count("Materials reduced to their base colour and texture", root_["materials"].size);
        return draft_.finish("glTF file", pathToUtf8(draft_.sourcePath.stem()));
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

    /// Keeps the first error, which ends the import.
    void check(const Result<void>& result) {
        if (status_) {
            status_ = result;
        }
    }

    /// None if `number` is missing, or is wrong, which is an error.
    std::optional<std::size_t> indexIn(const JsonNode& number, const NodeList& list, const std::string& kind) {
        const auto index = number.integer();
        if (index && static_cast<std::uint64_t>(*index) < list.size()) {
            return static_cast<std::size_t>(*index);
        }
        if (number) {
            check(index ? source_.errorAt(number, kind + " " + std::to_string(*index) + " does not exist")
                        : source_.expected("the number of a " + kind, number, root_));
        }
        return std::nullopt;
    }

    void queue(const JsonNode& numbers, const ObjectId& parent, const DMat4& matrix, bool hidden = false) {
        const std::size_t before = waiting_.size();
        for (const JsonNode& number : numbers) {
            const auto node = indexIn(number, nodes_, "node");
            if (node && visited_[*node]) {
                check(source_.errorAt(number,
                                      "node " + std::to_string(*node) + " has two parents, or is its own ancestor"));
            } else if (node) {
                visited_[*node] = true;
                waiting_.push_back({*node, parent, matrix, hidden});
            }
        }
        std::reverse(waiting_.begin() + static_cast<std::ptrdiff_t>(before), waiting_.end());
    }

    void queueRoots() {
        const NodeList scenes = elementsOf(root_["scenes"]);
        if (!scenes.empty()) {
            return queue((*scenes[indexIn(root_["scene"], scenes, "scene").value_or(0)])["nodes"], {}, DMat4(1));
        }
        // A file without scenes is a library, and all of it is of interest.
        std::vector<bool> isChild(nodes_.size());
        for (const JsonNode* node : nodes_) {
            for (const JsonNode& child : (*node)["children"]) {
                if (const auto index = indexIn(child, nodes_, "node")) {
                    isChild[*index] = true;
                }
            }
        }
        for (std::size_t node = nodes_.size(); node-- > 0;) {
            if (!isChild[node]) {
                visited_[node] = true;
                waiting_.push_back({node, {}, DMat4(1)});
            }
        }
    }

    void addNode(const Visit& visit) {
        const JsonNode& node = *nodes_[visit.node];
        check(source_.checkNumbers(node, {"translation", "scale"}, 3));
        check(source_.checkNumbers(node, {"rotation"}, 4));
        check(source_.checkNumbers(node, {"matrix"}, 16));
        check(source_.checkLists(node, {"children"}));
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
        addAttachments(object, visit.node, matrix, hidden);
        queue(node["children"], id, matrix, hidden);
    }

    /// It may add an object, after which `object` is no longer valid.
    void addAttachments(SceneObject& object, std::size_t index, const DMat4& matrix, bool hidden) {
        const JsonNode& node = *nodes_[index];
        if (const auto mesh = indexIn(node["mesh"], meshes_, "mesh")) {
            meshUses_.push_back({draft_.scene.objects.size() - 1, index, *mesh, matrix, hidden});
        }
        if (const auto camera = indexIn(node["camera"], cameras_, "camera")) {
            draft_.add(object, cameraFromGltf(*cameras_[*camera], draft_));
        }
        if (const auto light = indexIn(node["extensions"]["KHR_lights_punctual"]["light"], lights_, "light")) {
            SceneObject& holder = hidden ? addChild(object.id, "-light") : object;
            holder.enabled = holder.enabled && !hidden;
            draft_.add(holder, lightFromGltf(*lights_[*light], draft_));
        }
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
        auto opened = ModelFile::open({pathToUtf8(draft_.sourcePath)}, read);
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
    Draft& draft_;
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
    Result<void> status_;
};

} // namespace

Result<ImportedScene> importGltf(const SourceFile& source, Draft& draft) {
    if (const JsonNode& version = source.root()["asset"]["version"]; !version.stringOr("").starts_with("2.")) {
        return source.expected("glTF's \"asset\" with \"version\" 2.0", version, source.root());
    }
    if (const auto lists = source.checkLists(source.root(), {"scenes", "nodes", "meshes", "cameras"}); !lists) {
        return lists.error();
    }
    return GltfImporter(source, draft).run();
}

} // namespace fw
