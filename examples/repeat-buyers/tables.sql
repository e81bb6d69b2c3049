-- The tables that query.sql reads. The index lets a range of members find its orders without a scan.
CREATE TABLE members (
  id   INT         NOT NULL AUTO_INCREMENT PRIMARY KEY,
  name VARCHAR(32) NULL
);

CREATE TABLE orders (
  id         BIGINT   NOT NULL AUTO_INCREMENT PRIMARY KEY,
  member_id  INT      NOT NULL,
  shop_id    INT      NOT NULL,
  ordered_at DATETIME NOT NULL,
  KEY by_member (member_id, ordered_at, shop_id)
);
