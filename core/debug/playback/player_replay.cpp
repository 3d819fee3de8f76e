// The player's jobs that record frames again: to reach a dropped one, to branch, or with another scene.

#include "core/debug/playback/player.h"

namespace fw {
namespace {

/// Whether the run keeps that frame, or gets there sooner than a replay from that checkpoint.
bool leadsTo(const RecordedRun& run, FrameNumber frame, FrameNumber checkpoint) {
    const FrameNumber last = run.history().lastFrame();
    return run.history().keeps(frame) || (last < frame && last >= checkpoint && run.canRun());
}

} // namespace

void Player::show(std::unique_ptr<RecordedRun> run) {
    run->show(moment().revision() + 1);
    std::unique_ptr<RecordedRun> old = std::exchange(run_, std::move(run));
    ++historyNumber_;
    if (!latest_) {
        old->hide();
        latest_ = std::move(old);
    }
    if (latest_->history().lastFrame() <= history().lastFrame()) {
        latest_.reset();
    }
}

Job Player::recordUpTo(RecordedRun& run, FrameNumber frame, Checkpoints& checkpoints) {
    const FrameNumber first = run.history().lastFrame();
    while (run.history().lastFrame() < frame && run.canRun()) {
        run.runFrame();
        checkpoints.update(run, needsAt(frame));
        keepWithinBudget(&run);
        co_yield Progress{run.history().lastFrame() - first, frame - first};
    }
    endJobIfBroken(run.source());
}

Job Player::reach(Position target, Step unit) {
    // The frame before it tells what was last drawn, and what the last step did.
    const FrameNumber from = std::max<FrameNumber>(target.frame - 2, std::min<FrameNumber>(target.frame - 1, 0));
    const FrameNumber nearest = checkpoints_.latestUpTo(from);
    if (!history().keeps(target.frame) && latest_ && leadsTo(*latest_, target.frame, nearest)) {
        show(std::move(latest_));
    }
    if (!canReplay() || leadsTo(*run_, target.frame, nearest)) {
        const FrameNumber first = history().lastFrame();
        while (history().lastFrame() < target.frame && runFrame(std::nullopt)) {
            moveTo(history().end(), Step::Frame);
            co_yield Progress{history().lastFrame() - first, target.frame - first};
        }
    } else {
        Checkpoints::Resumed resumed = checkpoints_.resume(from);
        auto run = resumed.source ? RecordedRun::resume(std::move(resumed.source), *resumed.keyframe)
                                  : RecordedRun::start(run_->source().repeat());
        if (!run) {
            throw Job::Ended{run.error().message};
        }
        co_yield recordUpTo(**run, target.frame, checkpoints_);
        show(std::move(*run));
    }
    moveTo(target, target == history().endOf(target.frame) ? Step::Frame : unit);
}

Job Player::reach(FrameNumber frame, FrameTime time) {
    const Position end = endOfFrame(frame);
    co_yield reach(end, Step::Frame);
    const Seq records = time.before - history().frame(frame).first;
    moveTo(history().positionOf(frame, {time.span, static_cast<std::uint32_t>(records)}), Step::Call);
}

void Player::branch() {
    cancel();
    if (!canReplay() || (inPresent() && !run_->isDead())) {
        return;
    }
    if (position().frame == history().lastFrame() && run_->canRun()) { // The source stands there already.
        cutAtCursor();
        queued_.clear();
        return;
    }
    queuedBeforeBranch_ = std::exchange(queued_, {});
    begin(branchByReplay());
}

Job Player::branchByReplay() {
    const Position here = position();
    const Step unit = moment().atFrameEnd() ? Step::Frame : Step::Call;
    co_yield examiner_.approach(here.frame + 1);
    run_->branch(here.frame, examiner_.takeSource());
    queuedBeforeBranch_.reset();
    moveTo(here, unit);
    cutAtCursor();
}

void Player::cutAtCursor() {
    const FrameNumber frame = position().frame;
    cutAfter(*run_->setup(), frame);
    checkpoints_.dropAfter(frame);
    examiner_.reset();
    latest_.reset();
    if (writes_ && writes_->position.frame > frame) {
        writes_.reset();
    }
    ++historyNumber_;
}

Result<void> Player::replayWith(RunSetup other) {
    cancel();
    if (!canReplay()) {
        return failure("this run cannot be replayed");
    }
    other.lastFrame = lastFrame();
    // A run from elsewhere has no files but its own.
    other.sealed = setup().sealed && other.scene.folder == setup().scene.folder;
    if (other.sealed) {
        other.files.insert(setup().files.begin(), setup().files.end());
    }
    if (const auto& race = setup().race) { // The random numbers stay, but the order of calls is that of the new scene.
        other.race = RaceMode{race->random, race->suppressed};
    }
    auto run = RecordedRun::start(run_->source().restart(other));
    if (!run) {
        return run.error();
    }
    const bool atEnd = moment().atFrameEnd();
    begin(replayOther(std::move(*run), atEnd ? endOfFrame(position().frame) : position(),
                      atEnd ? Step::Frame : Step::Call));
    return {};
}

Job Player::replayOther(std::unique_ptr<RecordedRun> run, Position target, Step unit) {
    Checkpoints checkpoints;
    checkpoints.update(*run, needsAt(target.frame));
    co_yield recordUpTo(*run, target.frame, checkpoints);
    show(std::move(run));
    latest_.reset();
    examiner_.reset();
    checkpoints_ = std::move(checkpoints);
    writes_.reset();
    ++sceneNumber_;
    moveTo(target, unit);
}

} // namespace fw
