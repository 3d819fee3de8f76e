#pragma once

#include "editor/model/session/play_session.h"
#include "editor/panels/viewport/viewport.h"
#include "tests/editor/support/editor_test.h"

#include <QWindow>

namespace fw::test {

/// Names a colour by the channels that stand out in it, whatever the light: `r`, `gb`, or nothing for a grey.
inline std::string hueOf(const QColor& color) {
    const int least = std::min({color.red(), color.green(), color.blue()});
    const int most = std::max({color.red(), color.green(), color.blue()});
    const auto name = [&](int channel, const char* letter) {
        return most - least > 30 && 2 * channel > most + least ? letter : "";
    };
    return std::string(name(color.red(), "r")) + name(color.green(), "g") + name(color.blue(), "b");
}

/// Sends the mouse and the keys in through the window, as the window system does.
class ViewportTest : public EditorTest {
protected:
    [[nodiscard]] gfx::Viewport& viewport() { return child<gfx::Viewport>(); }
    [[nodiscard]] PlaySession& session() { return services().session; }
    [[nodiscard]] const SceneTransform& transformOf(std::string_view id) { return document().find(id)->transform; }

    /// `members` are the scene's, after its format and version.
    void show(const std::string& members) {
        openScene(R"({"format": "framewalk-scene", "version": 1, )" + members + "}");
        viewport().setFocus();
    }

    [[nodiscard]] QPointF pixelOf(Vec3 point) { return viewport().viewAt({}).project(point).value_or(QPointF(-1, -1)); }
    [[nodiscard]] QImage screen() { return viewport().grab().toImage(); }
    [[nodiscard]] QColor colorAt(QPointF pixel) { return screen().pixelColor(pixel.toPoint()); }
    [[nodiscard]] std::string hueAt(Vec3 point) { return hueOf(colorAt(pixelOf(point))); }

    /// How many pixels around that point are about this colour.
    [[nodiscard]] int countNear(Vec3 point, const QColor& color, int reachPixels = 110) {
        const QPoint reach(reachPixels, reachPixels);
        const QPoint centre = pixelOf(point).toPoint();
        const QImage part = screen().copy(QRect(centre - reach, centre + reach) & viewport().rect());
        int count = 0;
        for (int y = 0; y < part.height(); ++y) {
            for (int x = 0; x < part.width(); ++x) {
                const QRgb pixel = part.pixel(x, y);
                const int distance = std::abs(qRed(pixel) - color.red()) + std::abs(qGreen(pixel) - color.green()) +
                                     std::abs(qBlue(pixel) - color.blue());
                count += distance < 24 ? 1 : 0;
            }
        }
        return count;
    }

    void mouse(QTest::MouseAction action, Qt::MouseButton button, QPointF pixel, Qt::KeyboardModifiers keys = {}) {
        QTest::mouseEvent(action, window().windowHandle(), button, keys, viewport().mapTo(&window(), pixel.toPoint()));
    }
    void click(QPointF pixel, Qt::KeyboardModifiers keys = {}) {
        mouse(QTest::MouseClick, Qt::LeftButton, pixel, keys);
    }
    /// Leaves the button down.
    void pull(QPointF from, QPointF to, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers keys = {}) {
        mouse(QTest::MousePress, button, from, keys);
        for (const qreal share : {0.3, 0.6, 1.0}) {
            mouse(QTest::MouseMove, Qt::NoButton, from + (to - from) * share, keys);
        }
    }
    void drag(QPointF from, QPointF to, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers keys = {}) {
        pull(from, to, button, keys);
        mouse(QTest::MouseRelease, button, to, keys);
    }
    void key(QTest::KeyAction action, Qt::Key code) { QTest::keyEvent(action, window().windowHandle(), code); }
    void tap(Qt::Key code) { key(QTest::Click, code); }
};

/// A red, a green and a blue box in a row.
inline const std::string threeBoxes = R"("objects": [
    {"id": "red", "position": [-3, 0, 0], "components": [{"type": "Mesh", "color": "#ff0000"}]},
    {"id": "green", "components": [{"type": "Mesh", "color": "#00ff00"}]},
    {"id": "blue", "position": [3, 0, 0], "components": [{"type": "Mesh", "color": "#0000ff"}]}])";

/// A square of side 2 in XY, with the render scene `half.png` beside it as its texture.
inline const std::string texturedSquareModel = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
    "nodes": [{"mesh": 0}], "images": [{"uri": "half.png"}], "textures": [{"source": 0}],
    "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 1, 1], "baseColorTexture": {"index": 0}}}],
    "meshes": [{"primitives": [{"mode": 5, "material": 0, "attributes": {"POSITION": 0, "TEXCOORD_0": 1}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                  {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"}],
    "bufferViews": [{"buffer": 0, "byteLength": 80}], "buffers": [{"uri": "square.bin", "byteLength": 80}]})";

/// Writes `square.gltf` with its files. `half.png` is yellow on the left, and on the right a clear cyan.
inline std::filesystem::path writeSquareModel(TempFolder& folder) {
    const std::array<float, 20> numbers{-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, 0, 1, 1, 1, 0, 0, 1, 0};
    folder.write("square.bin", {reinterpret_cast<const char*>(numbers.data()), sizeof(numbers)});
    QImage half(16, 16, QImage::Format_ARGB32);
    for (int index = 0; index < 16 * 16; ++index) {
        half.setPixel(index % 16, index / 16, index % 16 < 8 ? 0xffffff00 : 0x0000ffff);
    }
    half.save(QString::fromStdString((folder.path() / "half.png").string()));
    return folder.write("square.gltf", texturedSquareModel);
}

} // namespace fw::test
