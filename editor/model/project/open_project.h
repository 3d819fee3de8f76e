#pragma once

#include <QObject>

namespace fw {

class SceneDocument;

/// The project that the document belongs to.
class OpenProject final : public QObject {
    Q_OBJECT

public:
    explicit OpenProject(SceneDocument& /*document*/) {}
};

} // namespace fw
