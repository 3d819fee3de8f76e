#pragma once

#include "core/assets/image.h"

#include <framewalk/value.h>

#include <functional>
#include <memory>
#include <optional>

namespace fw {

enum class AlphaMode : std::uint8_t { Opaque, Mask, Blend };

/// How a texture is read.
struct Sampler {
    enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror };
    enum class Filter : std::uint8_t { Nearest, Linear };

    Wrap wrapU = Wrap::Repeat;
    Wrap wrapV = Wrap::Repeat;
    Filter magnify = Filter::Linear;
    Filter minify = Filter::Linear;
    std::optional<Filter> mipmaps = Filter::Nearest; ///< Between their levels. With none, only the full image is read.
};

/// Triangles of one material, anticlockwise from the front. The four vertex lists have one length, every
/// index lies within them, and every number is finite.
struct Primitive {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<Vec2> uvs;    ///< From the texture's top left.
    std::vector<Vec4> colors; ///< Linear, multiplied with `baseColor`. White if the file has none.
    std::vector<std::uint32_t> indices;

    Vec4 baseColor{1};                    ///< Linear.
    std::shared_ptr<const Image> texture; ///< May be null. Primitives share their images.
    Sampler sampler;
    AlphaMode alphaMode = AlphaMode::Opaque;
    float alphaCutoff = 0.5F;
    bool doubleSided = false;
    bool unlit = false;
    bool hidden = false; ///< Its node is not visible. It is not drawn, but still collides.
};

/// A glTF model in its rest pose, as plain data. It has at least one triangle.
struct Model {
    std::vector<Primitive> primitives;
    Vec3 min{0}; ///< With `max`, the box around all positions.
    Vec3 max{0};
    std::vector<Diagnostic> warnings; ///< What was left out, such as a missing texture.
};

/// Gives the bytes of a file that a scene names.
using FileReader = std::function<Result<std::string>(const FilePath&)>;

struct GltfData;

/// A parsed `.gltf` or `.glb`. Keep it while you need several parts: they share its buffers and decoded images.
///
/// Part -1 is the whole default scene, with its nodes' transforms applied. Part n is the file's mesh n,
/// untransformed. The numbers after the last mesh are the default scene's primitives, each where its node puts it.
class ModelFile {
public:
    /// Reads the file, its buffers and its images through `read` alone.
    [[nodiscard]] static Result<ModelFile> open(const FilePath& file, const FileReader& read);

    [[nodiscard]] Result<Model> load(int part) const;
    /// Has no textures, and so decodes no images.
    [[nodiscard]] Result<Model> loadGeometry(int part) const;

    /// Checks one of the file's meshes against its buffers. False if it has only points and lines.
    [[nodiscard]] Result<bool> hasTriangles(int mesh) const;
    /// Where its joints put the mesh of that node of the default scene; none unless it is skinned.
    [[nodiscard]] std::optional<Mat4> skinPlacement(int node) const;

    using PartFilter = std::function<bool(std::string_view nodeName, std::string_view materialName)>;
    /// The fewest parts that together show the accepted primitives of the default scene.
    [[nodiscard]] std::vector<int> partsWhere(const PartFilter& accepts) const;

    /// The files that its buffers were read from, as `read` was given them.
    [[nodiscard]] const std::vector<FilePath>& bufferFiles() const;

    /// Required extensions that are not supported, and images that could not be read, whether or not a part uses them.
    [[nodiscard]] const std::vector<Diagnostic>& warnings() const;

private:
    explicit ModelFile(std::shared_ptr<GltfData> data) : data_(std::move(data)) {}
    [[nodiscard]] Result<Model> assemble(int part, bool textured) const;

    std::shared_ptr<GltfData> data_;
};

/// Opens a `ModelFile` for one part.
[[nodiscard]] Result<Model> loadModel(const FilePath& file, int part, const FileReader& read);

} // namespace fw
