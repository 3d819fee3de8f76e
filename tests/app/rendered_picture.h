#pragma once

#include "core/assets/image.h"
#include "tests/app/program.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace fw::test {

/// Looks at what `framewalk render` draws.
class RenderedPicture : public testing::Test {
protected:
    [[nodiscard]] static nlohmann::json faultFile(const std::string& name) {
        return nlohmann::json::parse(readBytes(sourceFolder() / "tests/data/faults" / name));
    }

    /// Draws frame 1 of `scene.json`, and gives the warnings.
    std::string renderScene(const std::string& size) {
        const Outcome outcome =
            runProgram({"render", "scene.json", "--frame", "1", "--size", size, "-o", "out.png"}, folder.path());
        const auto decoded = decodeImage(readBytes(folder.path() / "out.png"));
        if (outcome.status != 0 || !decoded) {
            throw std::runtime_error(outcome.err);
        }
        image = *decoded;
        return outcome.err;
    }

    /// Red, green and blue, so far across and down.
    [[nodiscard]] std::array<int, 3> pixelAt(double across, double down = 0.5) const {
        const auto row = static_cast<std::size_t>(down * image.height);
        const std::size_t at = (row * image.width + static_cast<std::size_t>(across * image.width)) * 4;
        return {image.rgba.at(at), image.rgba.at(at + 1), image.rgba.at(at + 2)};
    }

    /// The channels that are brighter than the background: `r`, `rb`, or nothing.
    [[nodiscard]] std::string hueAt(double across, double down = 0.5) const {
        const auto [red, green, blue] = pixelAt(across, down);
        return std::string(red > 70 ? "r" : "") + (green > 70 ? "g" : "") + (blue > 70 ? "b" : "");
    }

    TempFolder folder;
    Image image;
};

} // namespace fw::test
