#include "core/components/mesh.h"

#include "core/world/world_services.h"

namespace fw {

std::span<const std::string_view> namesOf(MeshShape /*any*/) {
    static constexpr std::array<std::string_view, 6> names{"box", "sphere", "capsule", "cylinder", "plane", "quad"};
    return names;
}

void Mesh::draw(Object& self) const {
    if (visible) {
        WorldServices::of(self.world()).drawCurrentComponent();
    }
}

ComponentBuilder Mesh::describe() {
    return component(
               "Mesh", property("shape", &Mesh::shape).help("Used when there is no file. Each fills a cube of side 1"),
               property("file", &Mesh::file).extensions({"gltf", "glb"}).help("A glTF model"),
               property("part", &Mesh::part)
                   .onlyWith("file")
                   .atLeast(-1)
                   .help("One mesh of the file, by index; −1 is its whole scene"),
               property("color", &Mesh::color).help("Multiplies the model's colours and the texture"),
               property("texture", &Mesh::texture).extensions({"png", "jpg", "jpeg"}).help("An image for the shape"),
               property("tiles", &Mesh::tiles)
                   .onlyWith("shape", "quad")
                   .help("Makes a quad a grid of tiles from its texture: a tile's size in pixels, then rows of tile "
                         "numbers, as in 16 16; 0 1; 2 3"),
               property("size", &Mesh::size).help("Scales the mesh, and not the object's children"),
               property("offset", &Mesh::offset).help("From the object's origin"),
               property("visible", &Mesh::visible).help("If off, it gets draw but shows nothing"))
        .help("Draws a shape or a model.")
        .category("Drawing");
}

} // namespace fw
