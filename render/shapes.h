#pragma once

#include "core/scene/scene_folder.h"
#include "render/draw_list.h"

#include <filesystem>
#include <map>

namespace fw::gfx {

/// What a Mesh looks like before it is placed and coloured.
struct Shape {
    std::vector<Surface> surfaces; ///< None if all of a model is hidden.
    Extent extent;
    Edges edges;
    bool placeholder = false; ///< It stands for a file that could not be read.
    std::vector<Diagnostic> warnings;
};

/// Loads each model and texture of a scene once.
class Shapes {
public:
    /// No file is read: a plain shape stands in for each model, and textures are left out.
    Shapes() = default;
    /// Files are read from `folder`.
    explicit Shapes(SceneFolder folder);
    /// No file is read but through `read`.
    explicit Shapes(FileReader read) : read_(std::move(read)) {}
    Shapes(const Shapes&) = delete;
    Shapes& operator=(const Shapes&) = delete;

    /// Never null: a missing or broken file gives a placeholder.
    [[nodiscard]] std::shared_ptr<const Shape> of(const Mesh& mesh);
    /// Null if it cannot be read.
    [[nodiscard]] std::shared_ptr<const Image> texture(const FilePath& file);
    [[nodiscard]] std::vector<Diagnostic> warnings() const; ///< Of the shapes that are in use, and of all textures.

    [[nodiscard]] const SceneFolder& folder() const { return folder_; }
    /// Whether a file has been changed, made or deleted since it was asked for.
    [[nodiscard]] bool isStale() const;

private:
    using Key = std::tuple<MeshShape, std::string, int, std::string, std::string>;

    [[nodiscard]] Shape load(const Mesh& mesh);
    [[nodiscard]] Result<Model> model(const FilePath& file, int part);
    [[nodiscard]] Shape plainShape(MeshShape kind);
    [[nodiscard]] Result<std::shared_ptr<const Image>> image(const FilePath& file);

    SceneFolder folder_;
    FileReader read_;
    std::map<Key, std::shared_ptr<const Shape>> shapes_;
    std::map<std::string, Result<ModelFile>> modelFiles_;
    std::map<std::string, Result<std::shared_ptr<const Image>>> textures_;
    std::map<MeshShape, std::shared_ptr<const Geometry>> geometries_;
    std::map<std::filesystem::path, std::filesystem::file_time_type> writeTimes_;
};

} // namespace fw::gfx
