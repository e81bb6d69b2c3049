-- For each shop: how many members bought there once last month, and how many twice.
--
--   custsync report --query examples/repeat-buyers/query.sql
--
-- All of a member's orders fall into one range of members, so the ranges' counts add up.
SELECT shop_id, SUM(purchases = 1) AS once, SUM(purchases = 2) AS twice
FROM (
  SELECT o.shop_id, o.member_id, COUNT(*) AS purchases
  FROM members m
  JOIN orders o ON o.member_id = m.id
  WHERE m.id BETWEEN :from AND :to
    AND o.member_id BETWEEN :from AND :to
    AND o.ordered_at >= DATE_FORMAT(CURDATE() - INTERVAL 1 MONTH, '%Y-%m-01')
    AND o.ordered_at < DATE_FORMAT(CURDATE(), '%Y-%m-01')
  GROUP BY o.shop_id, o.member_id
) per_member
GROUP BY shop_id;
