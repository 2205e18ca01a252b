openapi: 3.2.0
info: {title: Styles, version: "1"}
paths:
  /reserved/{where}/{rest:path}:
    get:
      operationId: reserved
      parameters:
        - {name: where, in: path, required: true, allowReserved: true, schema: {type: string}}
        - {name: next, in: query, required: true, allowReserved: true, schema: {type: string}}
        - {name: ids, in: query, required: true, explode: false, schema: {type: array, items: {type: string}}}
        - {name: bars, in: query, required: true, style: pipeDelimited, schema: {type: array, items: {type: integer}}}
        - {name: escaped, in: cookie, required: true, schema: {type: string}}
        - {name: plain, in: cookie, required: true, style: cookie, schema: {type: array, items: {type: integer}}}
  /parts:
    post:
      operationId: parts
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [tags, meta, deep, spread, joined, list]
              properties:
                tags: {type: array, items: {type: string}}
                meta: {type: object, required: [size], properties: {size: {type: integer}}}
                deep: {type: object}
                spread: {type: object}
                joined: {type: object}
                list: {type: array, items: {type: integer}}
            encoding:
              deep: {style: deepObject}
              spread: {style: form}
              joined: {style: pipeDelimited}
              list: {style: deepObject}
              tags: {style: form, explode: false}
