#pragma once

#include "core/debug/history/change.h"
#include "core/run/transform_parts.h"

#include <array>
#include <bit>
#include <cstring>
#include <span>

namespace fw {

/// A change of an object's transform, as the bits that flip: the same step then leads both ways, in any order.
struct Move {
    Instant at;
    Serial object = noObject;
    std::uint16_t parts = 0;              ///< A bit for each number that changes.
    bool initial = false;                 ///< It only gives a new object its first transform.
    const std::uint32_t* flips = nullptr; ///< One for each of `parts`. Borrowed.

    static constexpr std::array<std::string_view, 3> properties{"position", "rotation", "scale"};

    /// Those of `position`, `position.x` and so on. None for any other name.
    [[nodiscard]] static unsigned partsNamed(std::span<const std::string> name);
    [[nodiscard]] bool changes(std::string_view property) const;

    void applyTo(Transform& transform) const {
        const std::uint32_t* flip = flips;
        forEachPart(parts, [&](int part) { setBits(transform, part, bitsOf(transform, part) ^ *flip++); });
    }
};

/// Moves in the order made. They far outnumber all other changes, and mostly follow a pattern, so that a move takes
/// little more than the four bytes of each number that changed.
class MoveLog {
public:
    /// Moves of the same numbers, whose objects and records lie equally far apart.
    struct Run {
        Instant at; ///< Of the first, like `object` and `firstFlip`.
        Serial object = noObject;
        std::uint32_t firstFlip = 0;
        std::uint32_t count = 1;
        Serial objectStep = 0; ///< It wraps round, to step down.
        std::uint16_t recordStep = 0;
        std::uint16_t parts : 15 = 0;
        std::uint16_t initial : 1 = 0;

        [[nodiscard]] std::uint32_t countUpTo(Instant instant) const;
    };

    /// Some of a log's moves. It lasts until the log changes.
    struct Slice {
        std::span<const Run> runs;
        std::uint32_t skipped = 0; ///< How many moves of the first run are left out,
        std::uint32_t cut = 0;     ///< and of the last.
        const std::uint32_t* flips = nullptr;

        /// Calls `visit(run, first, end)` with the numbers of those of its moves that are in the slice.
        template <class Visit>
        void forEachRun(Visit visit) const {
            for (const Run& run : runs) {
                visit(run, &run == &runs.front() ? skipped : 0, run.count - (&run == &runs.back() ? cut : 0));
            }
        }

        template <class Visit>
        void forEach(Visit visit) const {
            forEachRun([&](const Run& run, std::uint32_t first, std::uint32_t end) {
                const auto width = static_cast<std::size_t>(std::popcount(run.parts));
                for (std::uint32_t index = first; index < end; ++index) {
                    visit(Move{{run.at.span, run.at.records + index * run.recordStep},
                               run.object + index * run.objectStep,
                               run.parts,
                               run.initial != 0,
                               flips + run.firstFlip + index * width});
                }
            });
        }
    };

    /// Makes those parts of `known` equal to those of `to`, and adds that move if it is one.
    void add(Instant at, Serial object, Transform& known, const Transform& to, TransformParts given, bool initial);
    void add(const Move& move);

    [[nodiscard]] Slice all() const { return {runs_, 0, 0, flips_.data()}; }
    /// Those after `from`, up to and including `to`. Either is open if there is none.
    [[nodiscard]] Slice between(std::optional<Instant> from, std::optional<Instant> to) const;

    [[nodiscard]] std::size_t bytes() const;
    [[nodiscard]] std::size_t flipCount() const { return flips_.size(); }
    void reserveLike(const MoveLog& other);
    void shrinkToFit();

private:
    /// False if the move does not fit the last run.
    bool extendRun(Instant at, Serial object, unsigned parts, bool initial);
    void beginRun(Instant at, Serial object, unsigned parts, bool initial, std::size_t firstFlip);

    std::vector<Run> runs_;
    std::vector<std::uint32_t> flips_;
};

} // namespace fw
