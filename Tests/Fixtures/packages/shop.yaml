openapi: 3.1.0
info: {title: Shop, version: "2", description: "<p>Sells pets.</p>"}
servers: [{url: "https://shop.test/v2"}]
security: [{key: []}, {oauth: []}]
paths:
  /pets:
    get:
      operationId: listPets
      tags: [pets]
      summary: Lists the pets.
      parameters:
        - {name: page, in: query, schema: {type: integer}}
        - {name: born, in: query, schema: {type: string, format: date}}
        - {name: old, in: query, deprecated: true, schema: {type: boolean}}
        - {name: limit, in: query, schema: {type: [integer, string], format: int32}}
      responses:
        "200":
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Pet"}}
              example: [{kind: cat, name: Mo, lives: 9}]
    post:
      operationId: addPet
      tags: [pets]
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/Pet"}}
          text/json: {schema: {$ref: "#/components/schemas/Pet"}}
          application/x-www-form-urlencoded:
            encoding: {collar: {style: deepObject}}
            schema:
              properties:
                name: {type: string}
                collar: {anyOf: [{properties: {bell: {properties: {size: {type: integer}}}}}, {enum: [""]}]}
          application/xml: {schema: {type: string}}
      responses:
        "201": {content: {application/json: {schema: {$ref: "#/components/schemas/Pet"}}}}
        "404": {content: {application/json: {schema: {$ref: "#/components/schemas/Missing"}}}}
        4XX: {content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}}
  /orders/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    get:
      operationId: getOrder
      tags: [orders]
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Order"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}}
    patch:
      operationId: editOrder
      tags: [orders]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Order"}}}}
      responses: {"204": {description: Done}}
    delete:
      operationId: dropOrder
      tags: [orders]
      deprecated: true
      responses: {"204": {description: Done}}
  /photos:
    post:
      operationId: addPhoto
      servers: [{url: "https://files.test/up"}]
      security: [{login: []}]
      requestBody:
        content:
          multipart/form-data:
            schema:
              required: [photo]
              properties:
                photo: {type: string, format: binary}
                crop: {type: object, properties: {width: {type: integer}}}
      responses: {"204": {description: Done}}
  /news:
    get:
      operationId: watchNews
      security: []
      responses:
        "200":
          content:
            application/json: {schema: {$ref: "#/components/schemas/Filter"}}
            text/event-stream: {itemSchema: {$ref: "#/components/schemas/Pet"}}
  /log:
    get:
      operationId: readLog
      responses: {"200": {content: {application/x-ndjson: {schema: {$ref: "#/components/schemas/Missing"}}}}}
  /motto:
    get:
      operationId: getMotto
      responses: {"200": {content: {application/json: {schema: {type: string}}}}}
    put:
      operationId: resetMotto
      requestBody: {required: true, content: {application/json: {schema: {type: string}}}}
      responses: {"200": {content: {application/json: {schema: {type: [string, "null"]}}}}, "204": {description: None}}
  /visits:
    get:
      operationId: getVisit
      responses:
        "200":
          content:
            application/json:
              schema:
                properties:
                  id: {type: integer}
                  guests: {type: array, items: {$ref: "#/components/schemas/Buyer"}}
    post:
      operationId: addVisit
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Visit"}}}}
      responses:
        "200": {content: {application/json: {schema: {required: [room], properties: {room: {type: string}}}}}}
        "202": {content: {application/json: {schema: {required: [job], properties: {job: {type: integer}}}}}}
  /payments:
    get:
      operationId: listPayments
      parameters: [{name: format, in: query, schema: {enum: [json, csv]}}]
      responses:
        "200":
          content:
            text/csv: {schema: {type: string}}
            application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Payment"}}}
    post:
      operationId: pay
      description: |
        Charges the buyer.

        - A [card](https://shop.test/cards) is charged at once.
        - A transfer is **pending**.
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Payment"}}}}
      responses:
        "200": {description: Paid, content: {application/json: {schema: {$ref: "#/components/schemas/Payment"}}}}
        "202": {description: Pending, content: {application/json: {schema: {$ref: "#/components/schemas/Payment"}}}}
        "402": {$ref: "#/components/responses/Declined"}
        "409": {description: Paid before}
        "410": {description: Too late}
  /refund:
    get:
      operationId: getRefund
      responses: {"200": {content: {application/json: {schema: {$ref: "#/components/schemas/Refund"}}}}}
components:
  responses:
    Declined: {content: {application/json: {schema: {required: [why], properties: {why: {type: string}}}}}}
  securitySchemes:
    key: {type: apiKey, in: header, name: X-Key}
    login: {type: http, scheme: basic}
    oauth:
      type: oauth2
      flows:
        clientCredentials: {tokenUrl: "https://shop.test/token", scopes: {read: Reading}}
        authorizationCode: {authorizationUrl: "https://shop.test/allow", tokenUrl: "https://shop.test/code", scopes: {}}
  schemas:
    Pet:
      description: An animal for sale.
      oneOf: [{$ref: "#/components/schemas/Cat"}, {$ref: "#/components/schemas/Dog"}]
      discriminator: {propertyName: kind, mapping: {cat: "#/components/schemas/Cat", dog: "#/components/schemas/Dog"}}
    Cat:
      required: [name]
      properties: {name: {type: string}, lives: {type: integer}}
    Dog:
      required: [kind, name]
      properties: {kind: {const: dog}, name: {type: string}, friend: {$ref: "#/components/schemas/Pet"}}
    Order:
      properties:
        id: {type: [integer, string], format: int64}
        note: {type: [string, "null"]}
        default: {type: string, deprecated: true}
        due: {type: string, format: date}
        placed: {type: string, format: date-time}
        paid: {type: integer, format: unix-time}
        state: {enum: [open, none, closed]}
        before: {$ref: "#/components/schemas/Order"}
        buyer: {anyOf: [{type: string}, {$ref: "#/components/schemas/Buyer"}, {$ref: "#/components/schemas/Gone"}]}
        tip: {anyOf: [{type: number}, {type: integer}, {enum: [""]}]}
        fields: {type: [object, array]}
        label: {type: [string, boolean]}
        address: {properties: {city: {type: string}}}
        gifts: {items: {$ref: "#/components/schemas/Cat"}}
        stock: {properties: {total: {type: integer}}, additionalProperties: {type: integer}}
        payment:
          required: [amount]
          properties: {amount: {type: integer}}
          oneOf:
            - {title: Card, required: [number], properties: {number: {type: string}}}
            - {title: Cash, required: [till], properties: {till: {type: integer}}}
    OrderAddress: {properties: {line: {type: string}}}
    Buyer:
      required: [id]
      properties: {id: {type: string}, home: {$ref: "#/components/schemas/OrderAddress"}}
    Gone:
      required: [id, deleted]
      properties: {id: {type: string}, deleted: {type: boolean, enum: [true]}}
    Filter:
      oneOf:
        - {title: Count, required: [inner, value], properties: {inner: {$ref: "#/components/schemas/Filter"}, value: {type: integer}}}
        - {title: Word, required: [inner, value], properties: {inner: {$ref: "#/components/schemas/Filter"}, value: {type: string}}}
        - {type: string}
        - {type: array, items: {$ref: "#/components/schemas/Filter"}}
    Visit:
      properties:
        event:
          oneOf: [{$ref: "#/components/schemas/Message"}, {$ref: "#/components/schemas/Missing"}]
          discriminator: {propertyName: type, mapping: {said: Message, missed: Missing}}
        form:
          oneOf: [{$ref: "#/components/schemas/OldForm"}, {$ref: "#/components/schemas/NewForm"}]
          discriminator: {propertyName: version}
        flock:
          anyOf:
            - {type: array, items: {$ref: "#/components/schemas/Fish"}}
            - {type: array, items: {$ref: "#/components/schemas/Bird"}}
        box:
          oneOf:
            - {title: Tank, required: [holds], properties: {holds: {$ref: "#/components/schemas/Fish"}}}
            - {title: Cage, required: [holds], properties: {holds: {$ref: "#/components/schemas/Bird"}}}
    Message:
      oneOf: [{$ref: "#/components/schemas/Words"}, {$ref: "#/components/schemas/Picture"}]
      discriminator: {propertyName: by, mapping: {words: Words, picture: Picture}}
    Words: {properties: {value: {type: string}}}
    Picture: {properties: {value: {type: string}}}
    OldForm: {properties: {version: {type: integer, const: 1}}}
    NewForm: {properties: {version: {type: integer, const: 2}}}
    Fish: {required: [is], properties: {is: {const: fish}}}
    Bird: {required: [is], properties: {is: {const: bird}}}
    Missing: {required: [message], properties: {message: {type: string}}}
    Error: {required: [message], properties: {message: {type: string}}}
    Payment:
      required: [amount, pin]
      properties:
        amount: {type: number, format: decimal}
        pin: {type: string, writeOnly: true}
        status: {enum: [paid, pending]}
        from:
          oneOf:
            - {title: Card, required: [last4], properties: {last4: {type: string}}}
            - {title: Bank, required: [iban], properties: {iban: {type: string}}}
    Refund:
      allOf: [{$ref: "#/components/schemas/Payment"}]
      properties:
        reason: {properties: {status: {enum: [late]}, before: {$ref: "#/components/schemas/Status"}}}
    Status: {properties: {code: {type: integer}}}
