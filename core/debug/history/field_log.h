#pragma once

#include "core/base/bytes.h"
#include "core/debug/history/change.h"

#include <array>

namespace fw {

/// A change of a component's fields, such as a script's `self`. It points into its log.
struct FieldChange {
    enum class Kind : std::uint8_t {
        Number,  ///< One field goes from a number to another. It is kept as the bits that flip.
        One,     ///< One field gets another value.
        All,     ///< Fields come or go.
        Initial, ///< As `All`, but it only gives a new object its first fields.
    };

    Instant at;
    Serial object = noObject;
    std::uint16_t component = 0;
    Kind kind = Kind::Number;
    std::uint32_t index = 0; ///< Of the one field, like `name`.
    std::string_view name;
    Bytes data;

    void applyTo(Fields& fields, Direction direction) const;
    /// The fields that it changes, as they were and as they become. For a `Number` they are only two that differ.
    [[nodiscard]] std::pair<Fields, Fields> sides() const;
};

/// A frame's changes of fields, in the order made. Scripts make several for each object in each frame, so they are
/// kept as bytes: a number takes eight, and mostly three more.
class FieldLog {
    /// What many changes have in common. It is written out once, and then named by its place among the `Heads`.
    struct Head {
        std::uint32_t span = 0;
        std::uint16_t component = 0;
        FieldChange::Kind kind = FieldChange::Kind::Number;
        std::uint32_t index = 0;
        std::string_view name{};

        bool operator==(const Head&) const = default;
    };
    using Heads = std::array<Head, 32>;

public:
    /// The changes after `from`, up to and including `to`. Either is open if there is none.
    struct Slice {
        Bytes bytes;
        std::optional<Instant> from;
        std::optional<Instant> to;

        template <class Visit>
        void forEach(Visit visit) const {
            FieldChange change;
            Heads heads;
            for (ByteReader in(bytes); !in.atEnd();) {
                readNext(in, heads, change);
                if (to && change.at > *to) {
                    return;
                }
                if (!from || change.at > *from) {
                    visit(std::as_const(change));
                }
            }
        }

        template <class Visit>
        void forEach(Direction direction, Visit visit) const {
            if (direction == Direction::Forward) {
                return forEach(visit);
            }
            std::vector<FieldChange> all;
            forEach([&](const FieldChange& change) { all.push_back(change); });
            std::for_each(all.rbegin(), all.rend(), visit);
        }
    };

    /// Makes the field at that index of `fields` equal to `to`, and adds that change if it is one.
    void set(Instant at, Serial object, std::uint16_t component, Fields& fields, std::size_t index, const Value& to);
    void setAll(Instant at, Serial object, std::uint16_t component, Fields& known, Fields to, bool initial);

    [[nodiscard]] Slice between(std::optional<Instant> from, std::optional<Instant> to) const {
        return {out_.bytes(), from, to};
    }
    [[nodiscard]] Slice all() const { return between({}, {}); }
    [[nodiscard]] std::size_t bytes() const { return out_.bytes().size(); }
    void reserveLike(const FieldLog& other) { out_.reserve(other.bytes() + other.bytes() / 8); }
    void shrinkToFit(); ///< Nothing is added after it.

private:
    /// Each change is written as its difference from the one before.
    static void readNext(ByteReader& in, Heads& heads, FieldChange& change);
    void writeHead(std::uint32_t records, Serial object, const Head& head);
    void writeData(const ByteWriter& data);

    ByteWriter out_;
    std::vector<std::pair<Head, std::string>> heads_; ///< Each with its name apart.
    std::uint32_t lastRecords_ = 0;
    Serial lastObject_ = noObject;
};

} // namespace fw
