#include "editor/model/session/pins.h"

#include "core/debug/history/value_names.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/per_tab.h"
#include "editor/model/document/scene_document.h"
#include "editor/model/session/run_text.h"

#include <QDeadlineTimer>

namespace fw {

Pins::Pins(SceneDocument& document, PlaySession& session) : session_(session) {
    rest_.setSingleShot(true);
    connect(&rest_, &QTimer::timeout, this, [this] {
        sample();
        emit sampled();
    });
    connect(&session, &PlaySession::historyReplaced, this, &Pins::followHistory);
    connect(&session, &PlaySession::momentChanged, this, &Pins::sample);
    keepPerTab<std::vector<Pin>>(
        document, *this, [this] { return pins_; },
        [this](std::optional<std::vector<Pin>> kept) {
            pins_ = std::move(kept).value_or(std::vector<Pin>());
            emit changed();
        });
}

bool Pins::has(const ValueAddress& value) const {
    return std::ranges::any_of(pins_, [&](const Pin& pin) { return pin.track.value() == value; });
}

void Pins::setPinned(const ValueAddress& value, bool pinned) {
    const Moment* moment = session_.moment();
    if (!pinned) {
        std::erase_if(pins_, [gone = value](const Pin& pin) { return pin.track.value() == gone; });
        emit changed();
    } else if (moment != nullptr && !has(value)) {
        const Serial object = moment->find(value.object);
        const bool known = object != noObject && moment->object(object).status.life != Life::Unborn;
        pins_.push_back({object != noObject ? objectText(moment->history(), object) : toQString(value.object),
                         toQString(known ? valueName(*moment, value) : valuePathText(value.path)), ValueTrack(value)});
        sample();
        emit changed();
        emit added();
    }
}

void Pins::changeIds(const std::function<ObjectId(const ObjectId&)>& after) {
    for (Pin& pin : pins_) {
        ValueAddress value = pin.track.value();
        value.object = after(value.object);
        if (value != pin.track.value()) {
            pin.track = ValueTrack(std::move(value));
        }
    }
    emit changed();
}

void Pins::followHistory() {
    const bool sameRun = run_.isSameRun(session_);
    for (Pin& pin : pins_) {
        if (!sameRun) {
            pin.track.clear();
        } else if (const FrameNumber last = session_.player()->lastFrame(); session_.history()->lastFrame() == last) {
            // It may be a branch, and then its first new frame may have run already.
            pin.track.cutAfter(last - 1);
        } else {
            pin.track.leaveHistory();
        }
    }
}

void Pins::sample() {
    constexpr int sliceMilliseconds = 15;
    if (!session_.isActive() || session_.longFrameWatch().isInsideFrame()) {
        return;
    }
    const QDeadlineTimer deadline(sliceMilliseconds);
    bool more = !pins_.empty();
    while (more && !deadline.hasExpired()) {
        more = false;
        for (Pin& pin : pins_) {
            more = pin.track.readMore(*session_.history()) || more;
        }
    }
    if (more) {
        rest_.start(0);
    }
}

} // namespace fw
