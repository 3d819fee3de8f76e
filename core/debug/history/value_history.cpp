#include "core/debug/history/value_history.h"

namespace fw {
namespace {

/// Follows one value through the slices of a history, in one direction.
class ValueFollower {
public:
    ValueFollower(const Moment& moment, Serial object, const ValueAddress& value, Direction direction)
        : moment_(moment), object_(object), value_(value), direction_(direction), transform_(moment.transform(object)),
          fields_(moment.object(object).fieldsOf(value.component)) {}

    /// In the order met.
    std::vector<ValueChange> changesIn(const FrameSlice& slice) {
        frame_ = slice.frame;
        switch (value_.kind) {
        case ValueAddress::Kind::Transform:
            followMoves(slice);
            break;
        case ValueAddress::Kind::Property:
            followProperties(slice);
            break;
        case ValueAddress::Kind::Field:
            followFields(slice);
            break;
        case ValueAddress::Kind::Module: // A history holds none.
            break;
        }
        return std::exchange(found_, {});
    }

private:
    template <class Item>
    void putInOrder(std::vector<Item>& items) const {
        if (direction_ == Direction::Backward) {
            std::ranges::reverse(items);
        }
    }

    /// `left` is what the follower had, and `reached` what it has now.
    template <class Step>
    void add(const Step& step, bool initial, std::optional<Value> left, std::optional<Value> reached) {
        if (direction_ == Direction::Backward) {
            std::swap(left, reached);
        }
        if (!initial && (left && reached ? !sameValue(*left, *reached) : left || reached)) {
            found_.push_back(
                {frame_, step.at, std::move(left), std::move(reached), moment_.history().writerOf(frame_, step)});
        }
    }

    void followMoves(const FrameSlice& slice) {
        std::vector<Move> moves;
        slice.moves.forEach([&](const Move& move) {
            if (move.object == object_) {
                moves.push_back(move);
            }
        });
        putInOrder(moves);
        const auto current = [this] {
            return valueAt(transformPart(transform_, value_.path.front()), std::span(value_.path).subspan(1));
        };
        for (const Move& move : moves) {
            auto left = current();
            move.applyTo(transform_);
            add(move, move.initial, std::move(left), current());
        }
    }

    void followProperties(const FrameSlice& slice) {
        std::vector<const Change*> changes;
        for (const Change& change : slice.changes) {
            const auto* step = std::get_if<change::Component>(&change.what);
            if (change.object == object_ && step != nullptr && step->index == value_.component) {
                changes.push_back(&change);
            }
        }
        putInOrder(changes);
        const auto in = [this](const std::shared_ptr<const ComponentState>& state) {
            const ComponentData& authored = authoredComponent(moment_.info(object_), value_.component);
            return valueAt(propertiesOf(moment_.profile(), authored, state ? state->changed : Fields()), value_.path);
        };
        const bool forward = direction_ == Direction::Forward;
        for (const Change* change : changes) {
            const auto& step = std::get<change::Component>(change->what);
            add(*change, step.initial, in(forward ? step.from : step.to), in(forward ? step.to : step.from));
        }
    }

    void followFields(const FrameSlice& slice) {
        std::vector<FieldChange> changes;
        slice.fields.forEach([&](const FieldChange& change) {
            if (change.object == object_ && change.component == value_.component &&
                (change.kind >= FieldChange::Kind::All || change.name == value_.path.front())) {
                changes.push_back(change);
            }
        });
        putInOrder(changes);
        const auto current = [this] {
            const Value* field = findField(fields_, value_.path.front());
            return valueAt(field != nullptr ? *field : Value(), std::span(value_.path).subspan(1));
        };
        for (const FieldChange& change : changes) {
            auto left = current();
            change.applyTo(fields_, direction_);
            add(change, change.kind == FieldChange::Kind::Initial, std::move(left), current());
        }
    }

    const Moment& moment_;
    Serial object_;
    const ValueAddress& value_;
    Direction direction_;
    Transform transform_;
    Fields fields_; ///< Only the one that holds the value is kept up to date.
    FrameNumber frame_ = 0;
    std::vector<ValueChange> found_;
};

} // namespace

void forEachChangeOf(const Moment& moment, Serial object, const ValueAddress& value, Position to,
                     const std::function<bool(const ValueChange&)>& visit) {
    const History& history = moment.history();
    const Position from = moment.position();
    to = history.clamp(to);
    const bool forward = to > from;
    ValueFollower follower(moment, object, value, forward ? Direction::Forward : Direction::Backward);
    const auto slices = history.between(std::min(from, to), std::max(from, to));
    for (std::size_t step = 0; step < slices.size(); ++step) {
        if (!std::ranges::all_of(follower.changesIn(slices[forward ? step : slices.size() - 1 - step]), visit)) {
            return;
        }
    }
}

} // namespace fw
