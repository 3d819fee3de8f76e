#include "core/components/hitbox.h"
#include "core/physics/collider.h"
#include "tests/serialization/import/import_test.h"

namespace fw::test {
namespace {

class ImportedShapes : public ImportTest {
protected:
    ImportedShapes() {
        std::filesystem::copy(sourceFolder() / "tests/data/faults/import", folder.path() / "faults",
                              std::filesystem::copy_options::recursive);
    }

    /// Replaces the value of the first member with that name, which must be a number or a flat list.
    void set(const std::string& file, const std::string& name, const std::string& value, std::size_t skip = 0) {
        std::string bytes = readBytes(folder.path() / file);
        std::size_t key = bytes.find('"' + name + '"');
        for (; skip > 0; --skip) {
            key = bytes.find('"' + name + '"', key + 1);
        }
        const std::size_t start = bytes.find_first_not_of(": ", key + name.size() + 2);
        const std::size_t end = bytes[start] == '[' ? bytes.find(']', start) + 1 : bytes.find_first_of(",}", start);
        folder.write(file, bytes.replace(start, end - start, value));
    }

    [[nodiscard]] Bounds mask() const { return get<Hitbox>("back").bounds(object("back").worldMatrix()); }
    [[nodiscard]] Vec3 colliderCentre() const {
        return object("box").worldMatrix() * Vec4(get<Collider>("box").offset, 1);
    }
    [[nodiscard]] Vec3 colliderSize() const { return get<Collider>("box").scaledSize(object("box").scale()); }

    const std::string room = "faults/gamemaker/rooms/r/r.yy";
    const std::string sprite = "faults/gamemaker/sprites/s/s.yy";
    const std::string march = "faults/pyrite64/data/scenes/1/scene.json";
};

TEST_F(ImportedShapes, ANineSliceMaskKeepsTheSizeOfItsBorders) {
    open(room);
    EXPECT_THAT(mask().min, IsNear(4, -28, -0.5));
    EXPECT_THAT(mask().max, IsNear(316, -4, 0.5));

    set(room, "scaleX", "-10", 1);
    set(room, "scaleY", "2", 1);
    set(sprite, "xorigin", "16");
    set(sprite, "bbox_left", "12"); // A quarter of the way through the middle, which is 304 wide.
    open(room);
    EXPECT_THAT(mask().min, IsNear(160 - 316, -60, -0.5));
    EXPECT_THAT(mask().max, IsNear(160 - 84, -4, 0.5));
}

TEST_F(ImportedShapes, ANineSliceMaskIsCutOffWhereTheBordersDoNotFit) {
    set(room, "scaleX", "0.25", 1);
    open(room);
    EXPECT_THAT(mask().min, IsNear(4, -28, -0.5));
    EXPECT_THAT(mask().max, IsNear(8, -4, 0.5));
}

TEST_F(ImportedShapes, AnEarlyPyrite64ColliderHasItsOffsetAlongTheWorldsAxes) {
    open(march);
    EXPECT_THAT(colliderCentre(), IsNear(0, 1, 0));
    EXPECT_THAT(colliderSize(), IsNear(0.8, 0.8, 0.8));
    EXPECT_THAT(imported.report, Contains(HasSubstr("Box colliders turned with their object")));

    set(march, "offset", "[100, 200, 0]");
    set(march, "scale", "[-1, 2, 4]");
    open(march);
    EXPECT_THAT(colliderCentre(), IsNear(1, 2, 0));
}

TEST_F(ImportedShapes, AnEarlyPyrite64BoxStaysAlongTheWorldsAxesAndOtherShapesAreSpheres) {
    set(march, "rot", "[0, 0.70710678, 0, 0.70710678]");
    set(march, "scale", "[1, 2, 4]");
    open(march);
    EXPECT_THAT(colliderSize(), IsNear(0.8, 0.4, 0.2)); // Its own z is the world's x.

    set(march, "type", "2");
    open(march);
    EXPECT_EQ(get<Collider>("box").shape, ColliderShape::Sphere);
    EXPECT_THAT(colliderSize(), IsNear(0.4, 0.4, 0.4));
}

TEST_F(ImportedShapes, ALaterPyrite64ScalesTheOffset) {
    edit(march, R"("name")", R"("physicsTickRate": 50, "name")");
    open(march);
    EXPECT_THAT(colliderCentre(), IsNear(0, 4, 0));
}

} // namespace
} // namespace fw::test
