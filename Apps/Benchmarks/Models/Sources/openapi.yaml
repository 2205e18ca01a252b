openapi: 3.1.0
info: {title: Tracker, version: "1"}
paths:
  /issues:
    get:
      responses: {"200": {content: {application/json: {schema: {$ref: "#/components/schemas/TrackerPage"}}}}}
  /events:
    get:
      responses: {"200": {content: {application/json: {schema: {$ref: "#/components/schemas/TrackerEvent"}}}}}
components:
  schemas:
    TrackerPage:
      required: [totalCount, incompleteResults, items]
      properties:
        totalCount: {type: integer}
        incompleteResults: {type: boolean}
        items: {type: array, items: {$ref: "#/components/schemas/TrackerIssue"}}
    TrackerIssue:
      required: [id, number, htmlUrl, title, state, isLocked, author, labels, commentCount, score, createdAt, body]
      properties:
        id: {type: integer}
        number: {type: integer}
        htmlUrl: {type: string}
        title: {type: string}
        state: {enum: [open, closed]}
        isLocked: {type: boolean}
        author: {$ref: "#/components/schemas/TrackerAccount"}
        assignee: {$ref: "#/components/schemas/TrackerAccount"}
        labels: {type: array, items: {$ref: "#/components/schemas/TrackerLabel"}}
        commentCount: {type: integer}
        score: {type: number}
        createdAt: {type: string}
        closedAt: {type: string}
        body: {type: string}
    TrackerAccount:
      required: [id, login, avatarUrl, followerCount, isSiteAdmin]
      properties:
        id: {type: integer}
        login: {type: string}
        avatarUrl: {type: string}
        followerCount: {type: integer}
        isSiteAdmin: {type: boolean}
    TrackerLabel:
      required: [id, name, color, isDefault]
      properties: {id: {type: integer}, name: {type: string}, color: {type: string}, isDefault: {type: boolean}}
    TrackerEvent:
      discriminator: {propertyName: type}
      oneOf:
        - required: [type, issue, text, createdAt]
          properties: {type: {const: commented}, issue: {type: integer}, text: {type: string}, createdAt: {type: string}}
        - required: [type, issue, label]
          properties: {type: {enum: [labelled]}, issue: {type: integer}, label: {$ref: "#/components/schemas/TrackerLabel"}}
        - required: [type, issue, isLocked]
          properties: {type: {const: closed}, issue: {type: integer}, isLocked: {type: boolean}, closedAt: {type: string}}
