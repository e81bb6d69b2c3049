GRANT SELECT, UPDATE ON `crm`.`cust_info` TO `sync`@`%`;
GRANT SELECT, INSERT, UPDATE, DELETE ON `crm`.`cust_detail` TO `sync`@`%`;
GRANT SELECT, INSERT, UPDATE, DELETE ON `crm`.`custsync_state` TO `sync`@`%`;
GRANT SELECT, INSERT, UPDATE, DELETE ON `crm`.`custsync_runs` TO `sync`@`%`;
GRANT SELECT, INSERT, UPDATE, DELETE ON `crm`.`custsync_misses` TO `sync`@`%`;
GRANT SELECT, INSERT, UPDATE, DELETE ON `crm`.`custsync_held` TO `sync`@`%`;
GRANT SELECT, INSERT, UPDATE, DELETE ON `crm`.`custsync_replays` TO `sync`@`%`;
GRANT SELECT, INSERT, UPDATE, DELETE ON `crm`.`custsync_replay_parts` TO `sync`@`%`;
GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO `sync`@`%`;
