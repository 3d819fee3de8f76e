#pragma once

#include <framewalk/value.h>

namespace fw {

/// A simple shape that a `draw` callback adds to the running pass. In world space.
struct Sketch {
    enum class Kind : std::uint8_t { Line, Box, Sphere, Text, Caption };

    Kind kind = Kind::Line;
    Vec3 position{0}; ///< A line's start or a shape's centre. For a `Caption`, x and y in 0..1 from the top left.
    Vec3 extent{1};   ///< A line's end or a shape's size.
    Color color;
    std::string text;

    bool operator==(const Sketch&) const = default;
};

} // namespace fw
