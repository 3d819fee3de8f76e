#include "editor/panels/viewport/pose_edit.h"

#include "editor/model/document/visibility.h"
#include "editor/model/edits/object_edits.h"
#include "editor/model/tuning/tuning.h"

#include <unordered_map>

namespace fw::gfx {
namespace {

struct TransformPart {
    const char* name;
    DVec3 SceneTransform::*member;

    [[nodiscard]] ValueAddress in(const ObjectId& id) const { return {id, ValueAddress::Kind::Transform, 0, {name}}; }
};

constexpr std::array<TransformPart, 3> transformParts{{{"position", &SceneTransform::position},
                                                       {"rotation", &SceneTransform::rotation},
                                                       {"scale", &SceneTransform::scale}}};

/// The transforms of a run as its coming frame will begin with them.
class ComingTransforms {
public:
    ComingTransforms(const PlaySession& session, std::span<const Pose> held) : moment_(*session.moment()) {
        for (const Input& input : session.queued()) {
            for (const auto& [address, value] : valuesSetBy(input)) {
                note(address, value);
            }
        }
        for (const Pose& pose : held) {
            edited_[moment_.find(pose.id)] = pose.local;
        }
        std::erase_if(edited_, [this](const auto& entry) { return !moment_.object(entry.first).alive(); });
    }

    [[nodiscard]] Pose poseOf(Serial serial) const {
        Pose pose{moment_.info(serial).id, localOf(serial)};
        for (Serial up = moment_.object(serial).parent; up != noObject; up = moment_.object(up).parent) {
            pose.parent = toMatrix(localOf(up)) * pose.parent;
        }
        return pose;
    }

    [[nodiscard]] std::vector<Pose> editedPoses() const {
        std::vector<Pose> poses;
        poses.reserve(edited_.size());
        for (const auto& entry : edited_) {
            poses.push_back(poseOf(entry.first));
        }
        return poses;
    }

private:
    void note(const ValueAddress& address, const Value& value) {
        const Serial serial = moment_.find(address.object);
        for (const TransformPart& part : transformParts) {
            if (const auto* vector = value.as<DVec3>();
                vector && serial != noObject && address == part.in(address.object)) {
                edited_.try_emplace(serial, localOf(serial)).first->second.*part.member = *vector;
            }
        }
    }

    [[nodiscard]] SceneTransform localOf(Serial serial) const {
        if (const auto edited = edited_.find(serial); edited != edited_.end()) {
            return edited->second;
        }
        const Transform& local = moment_.transform(serial);
        return {widen(local.position), widen(local.rotation), widen(local.scale)};
    }

    const Moment& moment_;
    std::map<Serial, SceneTransform> edited_;
};

std::vector<Pose> runningPosesOf(const PlaySession& session, const Selection& selection) {
    const Moment& moment = *session.moment();
    const ComingTransforms coming(session, {});
    std::vector<Pose> poses;
    for (const ObjectId& id : selection.ids()) {
        const Serial serial = moment.find(id);
        Serial up = moment.object(serial).parent;
        while (up != noObject && !selection.contains(moment.info(up).id)) {
            up = moment.object(up).parent;
        }
        if (serial != noObject && moment.object(serial).alive() && up == noObject) {
            poses.push_back(coming.poseOf(serial));
        }
    }
    return poses;
}

class DocumentPoseEdit final : public PoseEdit {
public:
    DocumentPoseEdit(SceneDocument& document, const QString& text, const std::vector<Pose>& starts)
        : document_(document) {
        for (const Pose& start : starts) {
            indexes_[start.id] = ids_.size();
            ids_.push_back(start.id);
        }
        document.beginGesture(text.arg(objectsText(document, ids_)));
    }

    ~DocumentPoseEdit() override {
        if (open_) {
            document_.cancelGesture();
        }
    }

    void set(std::vector<Pose> poses) override {
        // A transform is never refused, and the objects cannot go while the gesture is open.
        static_cast<void>(document_.change(
            {}, ids_, [&](SceneObject& object) { object.transform = poses[indexes_.at(object.id)].local; }));
    }

    void commit() override {
        open_ = false;
        document_.commitGesture();
    }

private:
    SceneDocument& document_;
    std::vector<ObjectId> ids_;
    std::unordered_map<ObjectId, std::size_t> indexes_;
    bool open_ = true;
};

class RunPoseEdit final : public PoseEdit {
public:
    RunPoseEdit(PlaySession& session, Tuning& tuning, const std::vector<Pose>& starts)
        : session_(session), tuning_(tuning), starts_(starts), passed_(starts) {
        for (const Pose& start : starts) {
            for (const TransformPart& part : transformParts) {
                waitedBefore_.push_back(tuning.waiting(part.in(start.id)).has_value());
            }
        }
    }

    ~RunPoseEdit() override {
        if (open_) {
            passOn(starts_);
        }
    }

    void set(std::vector<Pose> poses) override {
        held_ = std::move(poses);
        // An input in the past drops the frames after it, which a cancelled drag could not bring back.
        if (session_.mode() == PlaySession::Mode::Playing || (session_.canAct() && session_.player()->inPresent())) {
            passOn(std::exchange(held_, {}));
        }
    }

    void commit() override {
        open_ = false;
        passOn(std::exchange(held_, {}));
    }

    [[nodiscard]] std::span<const Pose> held() const override { return held_; }

private:
    /// Only the parts that changed, so that what is being moved goes on turning.
    void passOn(const std::vector<Pose>& poses) {
        for (std::size_t index = 0; index < poses.size() && session_.canAct(); ++index) {
            for (std::size_t part = 0; part < transformParts.size(); ++part) {
                passOn(index, part, poses[index].local.*transformParts.at(part).member);
            }
        }
    }

    void passOn(std::size_t index, std::size_t partIndex, DVec3 value) {
        const TransformPart& part = transformParts.at(partIndex);
        if (std::exchange(passed_[index].local.*part.member, value) == value) {
            return;
        }
        const FrameNumber frame = session_.moment()->position().frame;
        firstFrame_ = firstFrame_.value_or(frame);
        if (value == starts_[index].local.*part.member && firstFrame_ == frame &&
            !waitedBefore_[index * transformParts.size() + partIndex]) {
            tuning_.withdraw(part.in(starts_[index].id));
        } else {
            tuning_.set(part.in(starts_[index].id), value);
        }
    }

    PlaySession& session_;
    Tuning& tuning_;
    const std::vector<Pose> starts_;
    std::vector<bool> waitedBefore_; ///< For each part of each object.
    std::vector<Pose> passed_;
    std::vector<Pose> held_;
    std::optional<FrameNumber> firstFrame_; ///< Once the run has left it, an edit has acted and cannot be withdrawn.
    bool open_ = true;
};

} // namespace

std::vector<Pose> posesOfSelection(const ViewportContext& context) {
    if (context.session.isActive()) {
        return context.session.canAct() ? runningPosesOf(context.session, context.selection) : std::vector<Pose>();
    }
    const SceneDocument& document = context.document;
    std::vector<Pose> poses;
    for (const ObjectId& id : document.topmost(context.selection.ids())) {
        if (!context.visibility.holds(document, Visibility::Flag::Hidden, id) &&
            !context.visibility.holds(document, Visibility::Flag::Locked, id)) {
            const ObjectNode& node = *document.node(id);
            poses.push_back({id, node.object.transform, document.worldMatrix(node.parent->object.id)});
        }
    }
    return poses;
}

std::vector<Pose> pendingPoses(const PlaySession& session, std::span<const Pose> held) {
    return session.canAct() ? ComingTransforms(session, held).editedPoses() : std::vector<Pose>();
}

bool withdrawPoses(const ViewportContext& context) {
    const std::size_t before = context.session.queued().size();
    for (const Pose& pose : pendingPoses(context.session, {})) {
        for (const TransformPart& part : transformParts) {
            if (context.selection.contains(pose.id)) {
                context.tuning.withdraw(part.in(pose.id));
            }
        }
    }
    return context.session.queued().size() < before;
}

std::unique_ptr<PoseEdit> startPoseEdit(const ViewportContext& context, const QString& text,
                                        const std::vector<Pose>& starts) {
    if (context.session.isActive()) {
        return std::make_unique<RunPoseEdit>(context.session, context.tuning, starts);
    }
    return std::make_unique<DocumentPoseEdit>(context.document, text, starts);
}

} // namespace fw::gfx
